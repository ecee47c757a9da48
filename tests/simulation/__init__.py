"""Whole seasons from a seed, with failed commits, compared with a simple model after every operation."""
