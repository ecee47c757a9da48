"""What the manual says should happen, in plain dicts. Nothing here imports the product."""
