"""Agreeing when and where to play."""
