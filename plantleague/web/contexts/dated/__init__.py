"""Leagues that are played during the week."""
