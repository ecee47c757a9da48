"""The rules of the games and of tournaments: pure Python with no Django, I/O or clock."""
