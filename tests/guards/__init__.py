"""Showing that each lock and constraint matters: take one away, and a test fails."""
