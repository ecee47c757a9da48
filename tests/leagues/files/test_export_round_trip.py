"""Any event's results.csv gives back its table, through the command and through the import, and its ratings."""

import csv
import io
import json
from random import Random

import pytest
from click.testing import CliRunner

from leagues.events.lifecycle import formats_for
from leagues.models import League
from plantleague.cli import main
from tests.support.events import Night, seated
from tests.support.logs import win

pytestmark = pytest.mark.slow

PAIRED = ("swiss", "swiss_top_cut", "round_robin", "double_round_robin", "single_elimination", "double_elimination")
FORMATS = [
    *(("plantalea", name) for name in (*PAIRED, "open")),
    *(("plantopia", name) for name in (*PAIRED, "open", "tables", "table_schedule")),
]
NAMES = ("Zoe", "Émile", "Łukasz", "Bye", "=Ana", "Ng, Bo", "Cy", "Cy", "Di", "Ed")
SCORINGS = ({"preset": "chess"}, {"preset": "round_robin"}, {"preset": "places"}, {"win": 4, "bye": 2, "floor": "0.33"})
MOST_ROUNDS = 9
CLOSED_FIELDS = ("round_robin", "double_round_robin", "single_elimination", "double_elimination", "table_schedule")
"""Once they have begun, these turn a latecomer away."""


class Story:
    """One event in which anything may happen, as its seed decides.

    With seed 0 it is played to its end, and is sure to have a forfeit, a latecomer and a drop.
    """

    def __init__(self, shop, olive, game, format, seed):
        self.chance, self.olive, self.game = Random(f"{game} {format} {seed}"), olive, game
        chance, self.is_full = self.chance, seed == 0
        self.owed = {"forfeit", "latecomer", "drop"} if self.is_full else set()
        shop.league(olive, [], game=game)
        self.size = chance.randint(3 + self.is_full, 4) if "robin" in format else chance.randint(5, 8)
        names = chance.sample(NAMES, self.size + 2)
        guests = [olive.post("leagues/spring/guests/", {"name": name})["player"] for name in names]
        self.players, self.late = guests[: self.size], guests[self.size :]
        settings = {
            "missed_rounds": chance.choice(("loss", "draw", "nothing")),
            "third_place": chance.random() < 0.5,
            "final_reset": chance.random() < 0.7,
            "rounds": chance.randint(2, 3),
            "cut": chance.randint(2, 4),
            "table_size": chance.randint(3, 5),
            "final_table": 3 if self.is_full else chance.choice((None, 3)),
        }
        if game == "plantalea":
            settings |= {"best_of": chance.choice((1, 3, 5)), "cut_best_of": chance.choice((None, 3))}
        if chance.random() < 0.5:
            settings["scoring"] = chance.choice(SCORINGS)
        self.night = Night(shop, olive, self.players, format=format, **settings)
        if format.startswith("swiss") and self.happens(0.4):
            self.night.entry(self.players[0], awarded_byes=1)

    def happens(self, likelihood, what=None):
        is_owed = what in self.owed
        self.owed.discard(what)
        return self.chance.random() < likelihood or is_owed

    def attempt(self, path, method="POST", **body):
        """What the event's state does not allow is simply not part of this story."""
        answer = self.olive.request(method, path, body)
        assert answer.status_code < 300 or answer.status_code == 409, answer.content
        return answer.json() if answer.status_code < 300 else None

    def play_rounds(self):
        for number in range(MOST_ROUNDS):
            if not (round_ := self.attempt(f"events/{self.night.id}/rounds/", publish=True)):
                return
            tables = [table for table in round_["tables"] if table["match"]]
            stops = number > 0 and not self.is_full and self.happens(0.2)
            for table in tables[: self.chance.randrange(len(tables) + 1)] if stops else tables:
                self.decide(table)
            if stops:
                return
            self.between_rounds(self.players)

    def play_openly(self):
        self.night.post("start/")
        for _ in range(6):
            players = self.chance.sample(self.players, 2 if self.game == "plantalea" else self.chance.randint(2, 5))
            match = self.olive.post("matches/", {"event": self.night.id, "players": players})["id"]
            if self.happens(0.9):
                self.decide(next(table for table in self.night.round(1)["tables"] if table["match"] == match))
        self.between_rounds(players)

    def decide(self, table):
        match = self.olive.match(table["match"])
        players = match["players"]
        if self.happens(0.15, "forfeit"):
            absent = self.chance.sample(players, self.chance.choice((1, 1, len(players) - 1, len(players))))
            gone = set(seated(table)) - set(players)
            again = self.night.at_table(table, "forfeit", players=sorted({*absent, *gone}), reason="Not here.")
            if len(players) - len(absent) > 1:
                self.decide(again)
        elif self.happens(0.05) and not table["title"]:
            self.olive.void(match["id"])
        elif self.game == "plantopia":
            self.score_gardens(match["id"], players, decisive=bool(table["title"]))
        else:
            self.score_series(match, players, decisive=bool(table["title"]))

    def score_gardens(self, match, players, *, decisive):
        points = {player: self.chance.choice((31, 31, 48, 120)) for player in players}
        order = sorted(self.chance.sample(players, len(players)), key=points.get, reverse=True)
        places = {player: place for place, player in enumerate(order, start=1)}
        self.olive.slip(match, points, **({"places": places} if decisive or self.happens(0.6) else {}))

    def score_series(self, match, players, *, decisive):
        needed = match["best_of"] // 2 + 1
        one, other = self.chance.sample(players, 2)
        wins, draws = {one: self.chance.randrange(needed), other: self.chance.randrange(needed)}, self.happens(0.2)
        if self.happens(0.2):
            self.olive.slip(match["id"], wins, conceded=one)
        else:
            timed_out = self.happens(0.3) and not (decisive and wins[one] == wins[other])
            self.olive.slip(match["id"], wins if timed_out else wins | {one: needed}, draws=int(draws))

    def between_rounds(self, seated_already):
        event, player = f"events/{self.night.id}/", self.chance.choice(seated_already)
        penalty = {"player": player, "event": self.night.id, "reason": "Slow play."}
        if self.late and self.happens(0.4, "latecomer"):
            self.attempt(f"{event}admissions/", players=[self.late.pop()])
        if self.happens(0.25, "drop"):
            self.attempt(f"{event}entries/{player}/drop/")
        elif self.happens(0.2):
            self.attempt(f"{event}admissions/", players=[player])
        elif self.happens(0.1):
            self.attempt("leagues/spring/adjustments/", kind="disqualification", **penalty)
        if self.happens(0.2):
            self.attempt("leagues/spring/adjustments/", kind="points", points=self.chance.choice((-3, 2)), **penalty)
        if self.happens(0.2):
            self.attempt(event, "PATCH", scoring=self.chance.choice(SCORINGS), missed_rounds="draw")


def table(night):
    """By the names shown, since each league has its own guests."""
    return [{key: value for key, value in row.items() if key != "player"} for row in night.standings()]


def ratings(reader, league):
    rows = reader.get(f"leagues/{league}/ratings/")["results"]
    return {row["name"]: (row["rating"], row["deviation"], row["volatility"]) for row in rows}


def exported(night, file):
    return night.staff.request("GET", f"events/{night.id}/{file}").content


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def imported(shop, olive, file, game, league="autumn"):
    shop.league(olive, [], league, game=game)
    form = {"file": file, "name": "Again", "starts_at": "2026-01-06"}
    return Night(shop, olive, id=olive.post(f"leagues/{league}/past-results/", form=form)["event"])


@pytest.mark.parametrize("game", ["plantalea", "plantopia"])
def test_the_stories_cover_every_format(shop, game):
    shop.league(shop.person("olive"), [], game=game)
    assert {format for played, format in FORMATS if played == game} == set(formats_for(League.objects.get()))


def assert_full(story, format, results):
    rows = rows_of(results)
    details = json.loads(rows[0]["event_details"])
    assert any(row["forfeit"] for row in rows)
    assert any(player.get("dropped") for player in details["players"])
    assert len(story.night.standings()) > story.size or format in CLOSED_FIELDS
    assert "cut" in {row["stage"] for row in rows} or format not in ("swiss_top_cut", "tables", "table_schedule")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("game", "format"), FORMATS)
def test_an_export_gives_back_its_table_and_ratings(shop, game, format, seed):
    olive = shop.person("olive")
    story = Story(shop, olive, game, format, seed)
    story.play_openly() if format == "open" else story.play_rounds()
    if story.happens(0.7):
        story.night.post("close/")
    expected, results = table(story.night), exported(story.night, "results.csv")
    if story.is_full:
        assert_full(story, format, results)

    printed = CliRunner().invoke(main, ["standings", "-"], input=results)
    assert (printed.exit_code, printed.stderr) == (0, "")
    ranked = rows_of(printed.stdout.encode())
    assert ranked == [{key: row[key] for key in ranked[0]} for row in rows_of(exported(story.night, "standings.csv"))]

    again = imported(shop, olive, results, game)
    assert table(again) == expected
    assert ratings(olive, "autumn") == ratings(olive, "spring")
    assert again.get("loose-ends/")["ruling_needed"] == []


def test_a_forfeit_is_not_rated_and_the_cut_names_the_champion(club, shop):
    night = club("ABCD", format="swiss_top_cut", rounds=1, cut=2)
    first, second = night.pair(["A", "B"], ["C", "D"])["tables"]
    night.result(first, "A")
    night.at_table(second, "forfeit", players=["D"])
    night.play(winner=max)
    again = imported(shop, night.staff, exported(night, "results.csv"), "plantalea")
    assert [(row["name"], row["points"]) for row in again.standings()] == [("C", 3), ("A", 3), ("B", 0), ("D", 0)]
    assert ratings(night.staff, "autumn").keys() == {"A", "B", "C"}


def test_the_first_eight_columns_are_a_row_for_each_result_and_no_more(club):
    night = club("ABCDEFG", best_of=3)
    played, forfeited, _, _ = night.pair(["A", "B"], ["C", "D"], ["E", "F"], ["G"])["tables"]
    night.staff.slip(played["match"], {"A": 1, "B": 0}, conceded="A")
    night.at_table(forfeited, "forfeit", players=["C", "D"])
    lines = [list(row.values()) for row in rows_of(exported(night, "results.csv"))]
    assert sorted(",".join(line[:8]) for line in lines)[1:] == ["1,C,,0,2,0,C,", "1,D,,0,2,0,D,", "1,G,,2,0,0,G,"]
    assert [line[11] for line in lines] == ["played", "forfeit", "forfeit", "bye"]


def test_the_matchups_of_logged_matches_come_along(shop, olive, ada, bo):
    night = Night(shop, olive, [ada, bo], scoring={"tiebreaks": ["matchup_points"]})
    [paired] = night.pair()["tables"]
    shop.settle(paired["match"], ada, bo, win("ada", "bo"))
    again = imported(shop, olive, exported(night, "results.csv"), "plantalea")
    assert table(again) == table(night)
    assert table(again)[0]["tiebreaks"]["matchup_points"] > 0


@pytest.mark.parametrize("points", [(30, 20, 10), (10, 20, 30)])
def test_a_concession_at_a_table_of_three_comes_along(shop, olive, ada, bo, points):
    players = [ada, bo, shop.person("kit")]
    shop.league(olive, players, "garden", game="plantopia")
    night = Night(shop, olive, players, league="garden")
    [paired] = night.pair()["tables"]
    wins = dict(zip(("ada", "bo", "kit"), points, strict=True))
    places = {"ada": 1 + (wins["bo"] > wins["ada"]), "bo": 1 + (wins["ada"] > wins["bo"]), "kit": 3}
    olive.slip(paired["match"], wins, places=places, conceded="kit")
    again = imported(shop, olive, exported(night, "results.csv"), "plantopia")
    assert table(again) == table(night)
    assert sum(bool(row["conceded"]) for row in rows_of(exported(again, "results.csv"))) == 2


def test_a_bracket_that_was_ruled_to_stand_still_stands(club, shop):
    night = club("ABCD", format="single_elimination")
    semi = next(each for each in night.play()["tables"] if "A" in seated(each))
    night.play()
    night.result(semi, max(seated(semi)), reason="The slip was misread.", later_matches="keep")
    again = imported(shop, night.staff, exported(night, "results.csv"), "plantalea")
    assert (table(again), table(again)[0]["name"]) == (table(night), "A")
    assert again.get("loose-ends/")["ruling_needed"] == []


def test_usernames_that_read_like_no_opponent_are_players(shop, olive):
    night = Night(shop, olive, [])
    for name in ("bye", "null"):
        shop.person(name).post(f"events/{night.id}/entries/")
    night.play()
    assert table(imported(shop, olive, exported(night, "results.csv"), "plantalea")) == table(night)


def test_a_second_export_finds_the_guests_that_the_first_made(shop, olive):
    guests = [olive.post("leagues/spring/guests/", {"name": name})["player"] for name in ("Sam", "Jo")]
    night = Night(shop, olive, guests)
    night.play()
    imported(shop, olive, exported(night, "results.csv"), "plantalea")
    form = {"file": exported(night, "results.csv"), "name": "Week 2", "starts_at": "2026-01-13"}
    assert olive.post("leagues/autumn/past-results/", form=form)["guests"] == []


def test_an_export_may_be_sorted_and_added_to_and_pairs_those_who_stay(club):
    night = club("ABCDE", missed_rounds="loss", spare="F")
    night.play(night.pair(["A", "B"], ["C", "D"], ["E"]))
    night.drop("A")
    night.admit("F")
    header, *lines = exported(night, "results.csv").splitlines()
    file = b"\n".join([header, *reversed(lines)])
    paired = rows_of(CliRunner().invoke(main, ["pair", "-"], input=file).stdout.encode())
    assert {row[side] for row in paired for side in ("player", "opponent")} == {*"BCDEF", ""}
    ranked = rows_of(CliRunner().invoke(main, ["standings", "-"], input=file + b"\n2,C,E,1,0\n2,F,BYE").stdout.encode())
    assert {row["player"]: row["points"] for row in ranked} == dict(zip("ABCDEF", "306033", strict=True))


def test_a_large_events_details_are_spread_over_cells_that_a_spreadsheet_can_hold(shop, olive):
    names = "".join(f"Player number {number} of a very long list\n" for number in range(600))
    night = Night(shop, olive, [])
    olive.post("leagues/spring/roster/", form={"file": f"name\n{names}".encode(), "event": night.id})
    for paired in night.pair()["tables"][:8]:
        night.result(paired, min(seated(paired)))
    file = exported(night, "results.csv")
    assert 0 < max(len(row["event_details"]) for row in rows_of(file)) < 32_767
    assert len(CliRunner().invoke(main, ["standings", "-"], input=file).stdout.splitlines()) == 601
    header, first, *_ = file.splitlines()
    assert "has been removed" in CliRunner().invoke(main, ["standings", "-"], input=b"\n".join([header, first])).stderr


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (b'""single_elimination""', b'""ladder""', "bad_details"),
        (b'""win"":3', b'""win"":0', "bad_details"),
        (b'""seed"":2', b'""seed"":1', "bad_details"),
        (b'""best_of"":1', b'""best_of"":2', "bad_details"),
        (b"}]}", b"}", "bad_details"),
        (b"W2-1", b"W1-1", "bad_bracket"),
        (b'""plantalea""', b'""plantopia""', "wrong_game"),
    ],
)
def test_an_export_that_no_longer_makes_sense_is_refused(club, old, new, code):
    night = club("ABCD", format="single_elimination")
    night.play_out()
    form = {"file": exported(night, "results.csv").replace(old, new), "name": "Again", "starts_at": "2026-01-06"}
    night.staff.post("leagues/spring/past-results/", form=form, expect=code)


def test_an_export_with_only_the_first_eight_columns_imports(shop, olive):
    file = "\ufeffround,player,opponent,wins,losses,draws,name,against\n1,ada,sam~9,2,1,0,ada,Sam\n1,bo,,2,0,0,bo,\n"
    form = {"file": file.encode(), "name": "Week 0", "starts_at": "2026-01-06"}
    night = Night(shop, olive, id=olive.post("leagues/spring/past-results/", form=form)["event"])
    assert [(row["name"], row["points"]) for row in night.standings()] == [("ada", 3), ("bo", 3), ("Sam", 0)]
