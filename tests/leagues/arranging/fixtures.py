"""A dated match, arranged through the API."""

from datetime import datetime

from tests.leagues.dated.clubs import london, weekly

TUESDAY, WEDNESDAY, THURSDAY = (f"2027-03-0{day}T19:00" for day in (2, 3, 4))


class Dated:
    def __init__(self, shop, staff, players, **settings):
        """The one table of a round that is due on Sunday 7 March at 20:00, in London."""
        self.event = weekly(shop, staff, players, **settings)
        [self.table] = self.event.pair()["tables"]
        self.id = self.table["match"]
        self.path, self.page = f"matches/{self.id}/arrangement/", f"/matches/{self.id}/"

    def read(self, player, **options):
        return player.get(self.path, **options)

    def propose(self, player, *times, expect=None, **body):
        return player.post(f"{self.path}propose/", {"times": times, **body}, expect=expect)

    def accept(self, player, proposed, *times, expect=None, **body):
        body |= {"proposal": proposed["proposal"]["id"], "times": times}
        return player.post(f"{self.path}accept/", body, expect=expect)

    def cancel(self, player, *, expect=None, **body):
        return player.post(f"{self.path}cancel/", body, expect=expect)

    def note(self, player, note, *, expect=None):
        return player.post(f"{self.path}note/", {"note": note}, expect=expect)

    def agree(self, proposer, accepter, time=TUESDAY, **body):
        return self.accept(accepter, self.propose(proposer, time, **body), time)


def meets_at(detail, text):
    """Whether a match or its arrangement has this agreed time, in London."""
    return detail["meets_at"] is not None and datetime.fromisoformat(detail["meets_at"]) == london(text)
