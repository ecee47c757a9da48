"""Saying that one will be away for a round."""
