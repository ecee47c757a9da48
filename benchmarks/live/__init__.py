"""Live pages and live tables, under a real server."""
