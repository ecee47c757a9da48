"""A season in divisions, run through the API by its organiser."""

from tests.support.events import Night, seated


class Season:
    def __init__(self, shop, staff, slug="spring"):
        self.shop, self.staff, self.slug = shop, staff, slug
        self.path = f"leagues/{slug}/divisions/"

    def draw(self, *divisions, expect=None, **body):
        """By hand, if any divisions are given. Rounds wait for staff, unless told."""
        if divisions:
            placed = {str(player): tier for tier, players in enumerate(divisions, 1) for player in players}
            body = {"seeding": "hand", "placed": placed, "promoted": 1, "auto_rounds": False} | body
        return self.staff.post(self.path, body, expect=expect)

    def read(self, reader=None):
        self.shop.drain()
        return (reader or self.staff).get(self.path)

    def division(self, tier):
        return Night(self.shop, self.staff, id=self.staff.get(self.path)["results"][tier - 1]["event"])

    def players(self):
        return ["".join(sorted(row["player"] for row in each["table"])) for each in self.read()["results"]]

    def zones(self):
        return {row["player"]: row["zone"] for each in self.read()["results"] for row in each["table"] if row["zone"]}

    def ratings(self):
        self.shop.drain()
        return {row["player"]: row for row in self.staff.get(f"leagues/{self.slug}/ratings/")["results"]}

    def play_out(self):
        """Whoever is first in the alphabet wins. Returns each match's table by its players' letters."""
        tables = {}
        for each in self.read()["results"]:
            division = Night(self.shop, self.staff, id=each["event"])
            for round_ in division.play_out():
                tables |= {"".join(sorted(seated(table))): table for table in round_["tables"]}
            division.post("close/")
        return tables

    def correct(self, table, winner):
        wins = {player: int(player == winner) for player in seated(table)}
        self.staff.slip(table["match"], wins, reason="The slip was misread.")
        self.shop.drain()

    def next(self, slug, joining=(), **body):
        self.staff.post(f"leagues/{self.slug}/copy/", {"slug": slug, "name": slug.title(), **body})
        for player in joining:
            player.post(f"leagues/{slug}/members/")
        return Season(self.shop, self.staff, slug)


def drawn(draw):
    return ["".join(each["player"] for each in division["players"]) for division in draw["divisions"]]


def notices(person, kind="division.placed"):
    return [each["text"] for each in person.get("me/notices/")["results"] if each["kind"] == kind]
