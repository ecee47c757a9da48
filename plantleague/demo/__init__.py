"""An invented league to explore. Its matches take the same path as real ones."""

from django.db import transaction

from leagues.models import League
from plantleague.demo.season import LEAGUE, ORGANISER, PASSWORD, PLAYERS, season_play


def demo_prepare() -> list[str]:
    """Fill an empty database, and say how to sign in."""
    with transaction.atomic():
        if not League.objects.exists():
            season_play()
    return [
        f"Demo league: {LEAGUE}. Its players and card values are invented.",
        f"Sign in as {ORGANISER} (the organiser) or {PLAYERS[0]} (a player), with the password {PASSWORD}",
        f'  POST /api/v1/tokens/ {{"username": "{PLAYERS[0]}", "password": "{PASSWORD}"}}',
    ]
