"""The JSON API. `routes/` holds one module for each resource; the rest is what they share."""
