"""Staff giving a match or a round more time."""
