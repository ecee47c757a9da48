"""The notices of arranging a match, in words."""

from collections.abc import Callable, Iterable, Mapping

from plantleague.read_models.inbox.setting import Setting

ARRANGING_WORDS: Mapping[str, Callable[[Setting], Iterable[str]]] = {}
