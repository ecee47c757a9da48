"""A season's divisions, and drawing them."""
