"""Where the parts of a picture go. Templates turn these numbers into SVG."""
