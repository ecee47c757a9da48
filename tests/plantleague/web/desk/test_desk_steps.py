"""What the desk and an event's pages say: what was done, to whom, and what failed."""

import re

import pytest

from tests.support.events import Night, seated
from tests.support.visitors import Visitor, errors, words


def said(answer):
    return [(each.level_tag, str(each)) for each in answer.context["messages"]]


def notice(answer):
    return " ".join(text for _, text in said(answer))


class Desk(Visitor):
    def __init__(self, night):
        super().__init__(night.staff)
        self.night, self.path = night, f"/events/{night.id}/desk/"

    def press(self, step, **fields):
        return self.post(f"{self.path}{step}/", next=self.path, **fields)

    def page(self, name=""):
        return words(self.get(f"/events/{self.night.id}/{name}"))


@pytest.fixture
def guests(olive):
    """Makes guests, and gives their usernames."""
    return lambda *names, league="spring": [
        olive.post(f"leagues/{league}/guests/", {"name": name})["player"] for name in names
    ]


@pytest.fixture
def desk(shop, olive, ada, bo, cy):
    """Round 1 has ada and bo at table 1, and cy has the bye."""
    night = Night(shop, olive, [ada, bo, cy], round_minutes=20)
    night.table = night.pair(["ada", "bo"], ["cy"])["tables"][0]
    return Desk(night)


@pytest.fixture
def gardens(shop, olive, guests):
    shop.league(olive, [], "gardens", game="plantopia")
    night = Night(shop, olive, guests("Al", "Bea", "Cal", league="gardens"), league="gardens")
    night.table = night.pair()["tables"][0]
    return Desk(night)


@pytest.mark.parametrize(("game", "takes_turns"), [("plantalea", True), ("plantopia", False)])
def test_only_a_game_with_turns_says_who_goes_first(shop, olive, ada, bo, game, takes_turns):
    shop.league(olive, [ada, bo], "either", game=game)
    night = Night(shop, olive, [ada, bo], league="either")
    match = night.pair()["tables"][0]["match"]
    pages = [Desk(night).page(name) for name in ("", "desk/", "tv/", "print/", "slips/")]
    pages += [words(Visitor(ada).get(path)) for path in ("/", f"/matches/{match}/")]
    assert [bool(re.search("go(es)? first", page, re.IGNORECASE)) for page in pages] == [takes_turns] * 7


def test_a_slip_is_said_back_with_its_draws(desk):
    first, second = seated(desk.night.table)
    answer = desk.post(desk.path, table=1, score="1 0 5")
    assert notice(answer) == f"Round 1, table 1: {first} 1, {second} 0, with 5 drawn rounds. {first} won."


@pytest.mark.parametrize(
    ("score", "remark"),
    [("40 9 9", "{1} and {2} share second place."), ("40 9 9*", "{2} won the tie-break for second")],
)
def test_a_tie_below_first_place_is_remarked_on_at_the_desk_on_phones_and_on_the_tv(gardens, score, remark):
    remark = remark.format(*(seat["name"] for seat in gardens.night.table["players"]))
    assert remark in notice(gardens.post(gardens.path, table=1, score=score))
    assert [remark in gardens.page(name) for name in ("desk/", "", "tv/")] == [True] * 3


def test_a_provisional_result_keeps_its_tie_break(gardens):
    table = gardens.night.table
    answer = gardens.post(f"/pairings/{table['id']}/provisional/", score="40 40* 9")
    assert [seat["place"] for seat in gardens.night.round(1)["tables"][0]["players"]] == [2, 1, 3]
    assert f"{table['players'][1]['name']} won the tie-break." in notice(answer)


def test_only_a_slip_of_points_has_a_place_for_a_tie_break(gardens, desk):
    assert ["tie-break" in each.page("slips/") for each in (gardens, desk)] == [True, False]


def test_a_conceded_wager_is_told_in_full_before_and_after_it_is_accepted(shop, desk, ada, bo):
    match, told = desk.night.table["match"], "bo conceded, so ada won. Card 002 goes from bo to ada."
    shop.wager(match, {ada: "001", bo: "002"})
    ada.slip(match, {ada: 0, bo: 0}, conceded="bo")
    for name in ("desk/", "desk/closing/"):
        assert re.search(f"ada reports: .{{12}} {told}", desk.page(name))
    assert "conceded" not in desk.page("tv/")
    assert told in notice(desk.press("accept", match_ids=match))
    assert [told in desk.page(name) for name in ("desk/", "desk/closing/", "", "tv/")] == [True] * 4


def test_a_result_that_could_not_be_accepted_is_an_error_that_names_its_table(desk, ada, bo):
    match = desk.night.table["match"]
    ada.slip(match, {ada: 1, bo: 0})
    bo.slip(match, {ada: 0, bo: 1})
    [(level, text)] = said(desk.press("accept", match_ids=match))
    assert (level, text.startswith("Round 1, table 1 ("), "was not accepted" in text) == ("error", True, True)


def test_a_slip_for_a_void_or_forfeited_table_leads_to_playing_it_after_all(desk, olive):
    table = desk.night.table
    olive.void(table["match"])
    for state in ("is void", "was forfeited"):
        answer = desk.post(desk.path, table=1, score="1-0")
        assert (state in errors(answer)["table"], "Play it after all" in words(answer)) == (True, True)
        desk.night.at_table(table, "forfeit", players=["bo"], reason="Left.")


def test_a_void_or_forfeited_table_is_marked_on_phones_and_paper_and_gets_no_slip(desk, olive):
    olive.void(desk.night.table["match"])
    for name in ("", "print/"):
        assert ("Void: this match does not count" in desk.page(name), "goes first" in desk.page(name)) == (True, False)
    assert "Table 1" not in desk.page("slips/")
    desk.night.at_table(desk.night.table, "forfeit", players=["bo"])
    assert "bo forfeits" in desk.page("print/")


def test_the_tv_is_drawn_again_for_a_match_of_open_play(shop, olive, ada, bo):
    night = Night(shop, olive, [ada, bo], format="open")
    night.post("start/")
    shop.drain()
    tv, path = Visitor(olive), f"/events/{night.id}/tv/"
    seen = {"If-None-Match": tv.get(path)["ETag"]}
    assert tv.get(path, headers=seen).status_code == 304
    olive.post("matches/", {"players": ["ada", "bo"], "event": night.id})
    assert tv.get(path, headers=seen).status_code == 200


def test_each_step_says_what_it_did_and_to_whom(desk):
    table = f"/pairings/{desk.night.table['id']}"
    steps = [
        (desk.press("clock", round=1, action="start"), "The clock of round 1 is running, with "),
        (desk.press("clock", round=1, action="clear"), "Round 1 has no clock now."),
        (desk.press("players/bo/mark", paid="yes"), "bo has paid."),
        (desk.submit(f"{desk.path}players/bo/", seed=2), "bo is seed 2."),
        (desk.press("pair", round=1), "Round 1 is published already"),
        (desk.post(f"{table}/extension/", minutes=7), "has 7 extra minutes."),
        (desk.press("players/bo/drop"), "Round 1, table 1 stays open"),
        (desk.post(f"{table}/forfeit/", players=["bo"]), "Round 1, table 1: bo forfeits. ada wins without playing."),
        (desk.post(f"{table}/forfeit/", players=["bo"]), "is left as it was."),
        (desk.press("players/bo/admit"), "bo is at table 1 in round 1, against ada. It is forfeited, unless"),
        (desk.post(f"{table}/forfeit/", reason="Back."), "have a new match."),
        (desk.press("close"), "The night is closed"),
    ]
    assert [(notice(answer), wanted) for answer, wanted in steps if wanted not in notice(answer)] == []


def test_dropping_no_shows_and_undoing_it_name_everyone_who_moves(shop, olive, ada, guests):
    night = Night(shop, olive, guests("Zoe", "Émile"), cap=2)
    ada.post(f"events/{night.id}/entries/", {"check_in": True})
    desk = Desk(night)
    assert "Émile Zoe" in desk.page("desk/no-shows/")
    dropped = desk.press("no-shows", confirm=desk.get(f"{desk.path}no-shows/").context["confirm"])
    assert notice(dropped) == "Dropped as no-shows: Émile and Zoe. You can undo that below. Let in: ada."
    assert notice(desk.press("no-shows/undo")) == "Back in the event: Émile and Zoe. On the waiting list: ada."


def test_someone_who_registers_after_the_no_shows_were_listed_is_not_dropped_unseen(shop, olive, ada, bo):
    desk = Desk(Night(shop, olive, [ada]))
    shown = desk.get(f"{desk.path}no-shows/").context.get("confirm", "")
    bo.post(f"events/{desk.night.id}/entries/", {})
    answer = desk.press("no-shows", confirm=shown)
    assert desk.night.statuses() == {"ada": "registered", "bo": "registered"}
    assert "Nobody was dropped" in words(answer)
    assert answer.context["absent"] == ["ada", "bo"]


def test_a_preview_calls_a_guest_who_would_be_in_the_cut_by_name(shop, olive, guests):
    al, bea, cal, dee = guests("Al", "Bea", "Cal", "Dee")
    night = Night(shop, olive, [al, bea, cal, dee], format="swiss_top_cut", rounds=1, cut=2)
    table = night.play(night.pair([al, bea], [cal, dee]))["tables"][0]
    night.pair()
    score = "0-1" if seated(table)[0] == al else "1-0"
    preview = Visitor(olive).post(f"/matches/{table['match']}/rule/", outcome="score", score=score, reason="Misread.")
    assert "By today's results Bea would be in the cut" in words(preview)


def test_throwing_away_a_preview_that_has_since_been_published_is_refused(desk):
    assert said(desk.press("discard", round=1))[0][0] == "error"
    assert desk.night.round(1)["published_at"]


def test_an_undo_is_previewed_again_if_a_wager_is_agreed_meanwhile(shop, desk, ada, bo):
    preview = desk.press("undo", round=1)
    assert desk.night.round(1)["published_at"]
    shop.wager(desk.night.table["match"], {ada: "001", bo: "002"})
    again = desk.press("undo", round=1, confirm=preview.context["confirm"])
    assert ("Nothing was done" in words(again), "The wager at table 1 goes back." in words(again)) == (True, True)
    desk.press("undo", round=1, confirm=again.context["confirm"])
    assert (desk.night.round(1)["published_at"], ada.card("001")[2]) == (None, 0)


def test_a_swap_says_that_a_wager_goes_back(shop, desk, ada, bo):
    shop.wager(desk.night.table["match"], {ada: "001", bo: "002"})
    assert "Its wager would go back" in desk.page("desk/swapping/")
    told = notice(desk.press("swap", round=1, players=["bo", "cy"]))
    assert "bo has a bye in round 1. cy is at table 1 in round 1, against ada. The wager at table 1 goes back." in told


def test_an_awarded_bye_that_cannot_count_is_refused_beside_the_form(desk):
    answer = desk.submit(f"{desk.path}players/ada/", awarded_byes=1)
    assert "they are at table 1 in round 1" in " ".join(errors(answer).values())


def test_notes_refusals_and_lists_use_the_names_that_people_see_in_one_order(shop, olive, ada, bo, guests):
    ada.patch("me/", {"name": "Zoe"})
    bo.patch("me/", {"name": "Łukasz"})
    night = Night(shop, olive, [ada, bo, *guests("Émile", "Mia")])
    desk, in_order = Desk(night), re.compile("Émile.*Łukasz.*Mia.*Zoe")
    assert all(in_order.search(desk.page(name)) for name in ("", "desk/players/", "desk/by-hand/"))
    night.entry("bo", checked_in=True)
    assert "Paired, but not checked in: Émile, Mia, Zoe." in words(desk.press("pair", round=1))
    desk.press("publish", round=1)
    rows = re.findall(r'<th scope="row">(.*?)</th>', desk.get(f"/events/{night.id}/print/").text)
    assert rows == ["Émile", "Łukasz", "Mia", "Zoe"]
    refusal = notice(desk.press("pair", round=2))
    assert ("Zoe" in refusal, "ada" in refusal, "~" in refusal) == (True, False, False)


def test_a_bracket_says_who_conceded_and_who_forfeited(shop, olive, guests):
    night = Night(shop, olive, guests("Al", "Bea", "Cal", "Di"), format="single_elimination")
    first, second = night.pair()["tables"]
    olive.slip(first["match"], dict.fromkeys(seated(first), 0), conceded=seated(first)[0])
    night.at_table(second, "forfeit", players=seated(second)[:1])
    night.pair()
    page = Desk(night).page()
    assert f"{first['players'][0]['name']} conceded" in page
    assert f"{second['players'][0]['name']} forfeited" in page


def test_accept_takes_only_the_report_that_was_on_the_screen(desk, olive, ada, bo):
    match = desk.night.table["match"]
    ada.slip(match, {ada: 0, bo: 1})
    shown = dict(re.findall(r'name="(match_ids|reports)" value="(\d+)"', desk.get(desk.path).text))
    ada.slip(match, {ada: 1, bo: 0})
    assert "was not accepted" in notice(desk.press("accept", **shown))
    assert olive.match(match)["status"] == "reported"


def test_the_desk_shows_a_request_to_call_off_and_says_that_a_slip_ends_an_offer(desk, ada, bo):
    match = desk.night.table["match"]
    ada.post(f"matches/{match}/wager/", {"cards": {"ada": "001", "bo": "002"}})
    bo.void(match)
    assert "bo asks to call it off: A mistake." in desk.page("desk/")
    assert "The wager that ada offered was never agreed" in notice(desk.post(desk.path, table=1, score="1-0"))


def test_a_night_offers_closing_only_once_started_and_joining_only_until_closed(shop, olive, ada, bo):
    night = Night(shop, olive, [ada, bo], rounds=1)
    desk = Desk(night)
    assert "nothing to close" in desk.page("desk/closing/")
    night.pair()
    assert "Scan to join in" in desk.page("tv/")
    night.post("close/")
    assert "Scan to join in" not in desk.page("tv/")


@pytest.mark.parametrize(("format_", "may_follow"), [("single_elimination", False), ("double_elimination", True)])
def test_the_desk_offers_no_round_after_a_final(shop, olive, ada, bo, cy, format_, may_follow):
    night = Night(shop, olive, [ada, bo, cy], format=format_)
    semi_finals = night.pair()
    assert "Pair round 2" in Desk(night).page("desk/")
    night.play(semi_finals)
    night.pair()
    shop.drain()
    page = Desk(night).page("desk/")
    assert ("Pair round 3" in page) == may_follow
    assert Desk(night).get(f"/events/{night.id}/desk/").context["winners"] == ""
