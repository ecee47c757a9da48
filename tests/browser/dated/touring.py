"""The part of the tour that is a league of a match a week."""

import secrets
from datetime import UTC, datetime, timedelta

from tests.browser.tour_of_changes import opened


def weekly_league(page, organiser, opponent):
    """The organiser plays too, so that one sign-in reaches the players' pages and the staff's."""
    slug = f"weekly-{secrets.token_hex(4)}"
    league = f"leagues/{slug}/"
    organiser("leagues/", slug=slug, name="A match a week", game="plantalea", venues=["The Potting Shed"])
    for player in (organiser, opponent):
        player(f"{league}members/")
    guests = [organiser(f"{league}guests/", name=name)["player"] for name in ("Kim", "Lee")]
    yield from opened(page, {"a weekly league's start": f"/{league}start/", "the draw": f"/{league}divisions/draw/"})

    placed = {organiser.username: 1, opponent.username: 1} | dict.fromkeys(guests, 2)
    organiser(f"{league}divisions/", seeding="hand", placed=placed, format="double_round_robin", auto_rounds=False)
    event = f"events/{organiser(f'events/?league={slug}', 'GET')['results'][0]['id']}/"
    organiser(f"{event}rounds/", publish=True)
    match = f"matches/{organiser(f'matches/?league={slug}', 'GET')['results'][0]['id']}/"
    soon = [(datetime.now(UTC) + timedelta(days=days)).strftime("%Y-%m-%dT19:00") for days in (1, 2)]
    proposed = opponent(f"{match}arrangement/propose/", times=soon, place="The Potting Shed", note="After work?")
    yield from opened(page, {"times proposed": f"/{match}", "proposing": f"/{match}propose/", "note": f"/{match}note/"})

    organiser(f"{match}arrangement/accept/", proposal=proposed["proposal"]["id"], times=soon[:1])
    stops = {
        "an agreed time": f"/{match}",
        "cancelling a time": f"/{match}cancel-time/",
        "a dated match on the front page": "/",
        "being away": f"/{event}away/",
        "extending a match": f"/{match}deadline/",
        "extending a round": f"/{event}rounds/1/deadline/",
        "a dated desk": f"/{event}desk/",
        "a dated event": f"/{event}",
        "divisions": f"/{league}divisions/",
        "divisions' settings": f"/{league}divisions/settings/",
        "the overview": f"/{league}overview/",
    }
    yield from opened(page, stops)
    organiser(f"{event}strike/", reason="The tour is over.")
    organiser(f"{league}archive/")
