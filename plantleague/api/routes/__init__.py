"""Importing a module registers its routes, and this order is the reference's."""

from importlib import import_module

for _name in ("accounts", "editions", "collections", "leagues", "members", "matches", "logs", "results"):
    import_module(f"{__name__}.{_name}")
