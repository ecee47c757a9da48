"""A league's divisions against each other."""

from collections import Counter
from collections.abc import Iterator

from leagues.models import Division, Entry, HeldPlace


def divisions_differences(league_ids: list[int]) -> Iterator[str]:
    divisions = Division.objects.filter(event__league__in=league_ids)
    for (slug, tier), count in sorted(Counter(divisions.values_list("event__league__slug", "tier")).items()):
        if count > 1:
            yield f"League {slug}: {count} divisions have tier {tier}."
    entered = Entry.objects.filter(event__division__in=divisions, status=Entry.Status.REGISTERED)
    held = HeldPlace.objects.filter(division__in=divisions)
    places = {
        *entered.values_list("event__league__slug", "player__username", "event"),
        *held.values_list("division__event__league__slug", "player__username", "division"),
    }
    for (slug, player), count in sorted(Counter((slug, player) for slug, player, _ in places).items()):
        if count > 1:
            yield f"League {slug}: {player} is in {count} divisions."
