"""Speed measurements, each reported as a ratio within one run."""
