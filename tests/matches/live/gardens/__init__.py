"""Live tables of Plantopia, which has up to five seats and stand-ins."""
