"""The notices of dated rounds, in words."""

from collections.abc import Callable, Iterable, Mapping

from plantleague.read_models.inbox.setting import Setting

DEADLINE_WORDS: Mapping[str, Callable[[Setting], Iterable[str]]] = {}
