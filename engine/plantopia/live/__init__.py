"""Playing Plantopia move by move."""
