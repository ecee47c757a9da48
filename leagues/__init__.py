"""Leagues, their members and their stored standings."""
