"""Calculations over the results of many matches, whatever the game."""
