"""A season played in divisions, and the next season drawn from it."""
