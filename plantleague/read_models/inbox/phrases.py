"""The phrases that many notices share."""

from datetime import datetime

from django.utils.dateformat import format as date_format

from engine.wording import listed
from plantleague.read_models.inbox.setting import Setting


def actor_of(about: Setting) -> str:
    return about.names[about.actor.username] if about.actor else "An organiser"


def event_of(about: Setting) -> str:
    return about.event.name if about.event else "an event"


def round_of(about: Setting) -> str:
    return f"round {about.facts['round']} of {event_of(about)}"


def seat_names(about: Setting) -> dict[str, str]:
    return {seat: about.names[player.username] for seat, player in about.seated.items()}


def opponents_of(about: Setting) -> str:
    others = [about.names[player.username] for player in about.seated.values() if player != about.reader]
    return listed(others) if others else "your opponent"


def your_match(about: Setting) -> str:
    """Whoever acts need not be named again as the only opponent."""
    only_actor = set(about.seated.values()) == {about.reader, about.actor} and about.actor != about.reader
    return "your match" if only_actor else f"your match against {opponents_of(about)}"


def reason_of(about: Setting) -> str:
    return f"Reason: {reason}" if (reason := about.facts.get("reason")) else ""


def is_reader(about: Setting, seat: str) -> bool:
    return about.seated.get(seat) == about.reader


def local_time(about: Setting, stored: str) -> str:
    return date_format(datetime.fromisoformat(stored).astimezone(about.zone), "D j M, H:i T")
