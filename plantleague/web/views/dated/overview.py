"""What needs an organiser in dated rounds."""
