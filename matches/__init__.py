"""Matches from terms to settlement. Knows nothing of leagues."""
