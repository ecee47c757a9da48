"""How the players of a dated match agree when and where to meet."""
