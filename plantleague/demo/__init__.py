"""Invented leagues to explore, whose matches take the same path as real ones, and the bots that play them."""
