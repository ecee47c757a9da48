"""The steps of a club that plays dated rounds in divisions."""
