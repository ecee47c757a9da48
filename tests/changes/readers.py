"""Following Spring's feed, and adding to it."""

from django.db import transaction

from changes.recording import change_record
from leagues.lifecycle import league_named

FEED = "leagues/spring/changes/"


class Reader:
    def __init__(self, person):
        self.person, self.seen = person, []
        self.cursor = person.get(FEED)["cursor"]

    def read(self, size=100):
        page = self.person.get(f"{FEED}?after={self.cursor}&page_size={size}")
        self.cursor = page["cursor"]
        self.seen += [each["data"]["name"] for each in page["results"]]
        return page["results"]


def record(name):
    with transaction.atomic():
        change_record("event.created", "event:1", actor=None, scope_id=league_named("spring").scope_id, name=name)
