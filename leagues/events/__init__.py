"""Events: who is in them, their rounds, and their tables."""
