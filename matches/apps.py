from collections.abc import Iterable
from typing import Any

from django.apps import AppConfig

from collection.signals import cards_moved, values_filled


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from matches.queue import logs_wake, logs_wake_for_new_values

        def on_cards_moved(player_ids: Iterable[int], **_: Any) -> None:
            logs_wake(player_ids)

        def on_values_filled(**_: Any) -> None:
            logs_wake_for_new_values()

        cards_moved.connect(on_cards_moved, weak=False)
        values_filled.connect(on_values_filled, weak=False)
