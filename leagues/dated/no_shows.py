"""Counting the matches that players forfeited by not playing."""

from collections import Counter
from collections.abc import Collection

from leagues.models import Entry, Event, League, Pairing


def no_show_counts(events: Collection[Event]) -> Counter[int]:
    """By entry id: forfeits at tables that missed their deadline, except in rounds for which the player was away.

    It is worked out from the tables, so a forfeit that staff reverse stops counting.
    """
    missed = Pairing.objects.filter(round__event__in=events, fixtures__unplayed__in=League.Unplayed.values)
    tables = {pk: (number, absent) for pk, number, absent in missed.values_list("pk", "round__number", "absent")}
    forfeits = [(entry_id, number) for number, absent in tables.values() for entry_id in absent]
    away = dict(Entry.objects.filter(pk__in={entry_id for entry_id, _ in forfeits}).values_list("pk", "away"))
    return Counter(entry_id for entry_id, number in forfeits if number not in away.get(entry_id, ()))
