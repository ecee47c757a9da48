"""The notices of divisions, in words."""

from collections.abc import Callable, Iterable, Mapping

from plantleague.read_models.inbox.setting import Setting

DIVISION_WORDS: Mapping[str, Callable[[Setting], Iterable[str]]] = {}
