"""House rules in the settings forms, and wherever players need them."""

import pytest

from engine.plantalea import SAMPLE
from tests.support.events import Night
from tests.support.live import LiveMatch
from tests.support.logs import plants
from tests.support.visitors import Visitor, errors, words

SETTINGS = "/leagues/spring/settings/"
HOLOGRAPHICS = [f"{number:03}" for number in range(71, 87)]
NAME = SAMPLE.cards["012"].name


def test_kinds_become_numbers_and_are_shown_back_as_kinds(olive, ada):
    page = Visitor(olive)
    typed = f"87 - 89; #3 4, {NAME.upper()}, 5"
    page.submit(SETTINGS, banned_kinds=["holographic"], banned=typed, house_rules="<b>Sleeves</b>\r\n" + "x" * 985)

    assert olive.get("leagues/spring/")["banned"] == ["003", "004", "005", "012", *HOLOGRAPHICS, "087", "088", "089"]
    form = page.get(SETTINGS).context["form"]
    assert (form["banned_kinds"].value(), form["banned"].value()) == (["holographic", "one_of_one"], "003-005, 012")
    home = Visitor(ada).get("/leagues/spring/")
    assert "Banned: all holographics, all 1-of-1s, " in words(home)
    assert f"and {NAME} (012)." in words(home)
    assert "&lt;b&gt;Sleeves" in home.text

    page.submit(SETTINGS, banned_kinds=[], banned="", house_rules="")
    assert "House rules" not in words(Visitor(ada).get("/leagues/spring/"))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("12, 95", "There is no card 095: they run from 001 to 089."),
        ("Triffid", 'No card is called "Triffid".'),
        ("a", "could be"),
        ("5-89", "The bans leave 4 Plants, and a line-up takes 5."),
    ],
)
def test_a_bad_list_is_refused_beside_what_was_typed(olive, typed, said):
    answer = Visitor(olive).submit(SETTINGS, banned=typed)
    assert said in errors(answer)["banned"]
    assert answer.context["form"]["banned"].value() == typed


def test_saving_says_how_the_bans_were_read_and_promises_no_rescoring_of_them(shop, olive, ada):
    page, event = Visitor(olive), f"/events/{Night(shop, olive, [ada]).id}/settings/"
    said = words(page.submit(SETTINGS, banned=NAME))
    assert f"Saved. Banned: {NAME} (012). What has been played or set up keeps its house rules." in said
    assert "Saved. What has been played or set up keeps its terms," in words(page.submit(SETTINGS, name="Renamed"))
    assert "Saved. No card is banned." in words(page.submit(SETTINGS, banned=""))
    assert "Saved. Banned: all Pests." in words(page.submit(event, banned_kinds=["pest"]))


def test_a_page_without_the_fields_lifts_nothing(olive):
    olive.patch("leagues/spring/", {"banned": HOLOGRAPHICS, "house_rules": "Sleeves."})
    Visitor(olive).submit(SETTINGS, name="Renamed", banned_kinds=None, banned=None, house_rules=None)
    league = olive.get("leagues/spring/")
    assert (league["name"], league["banned"], league["house_rules"]) == ("Renamed", HOLOGRAPHICS, "Sleeves.")


def test_a_game_without_collections_is_asked_for_no_bans(shop):
    olive = shop.person("olive")
    shop.league(olive, [], game="plantopia")
    page = Visitor(olive)
    assert not {"banned", "banned_kinds"} & page.get(SETTINGS).context["form"].fields.keys()
    page.submit("/leagues/spring/new-event/", house_rules="Youngest starts.")
    assert olive.get("events/?league=spring")["results"][0]["house_rules"] == "Youngest starts."


def test_a_nights_rules_are_wherever_its_players_look(shop, olive, ada, bo):
    Visitor(olive).submit("/leagues/spring/new-event/", mode="easy", banned="12", house_rules="Be kind.")
    night = Night(shop, olive, [ada, bo], id=olive.get("events/?league=spring")["results"][0]["id"])
    match, event, page = night.pair()["tables"][0]["match"], f"/events/{night.id}/", Visitor(ada)

    in_full = (event, f"{event}print/", f"/matches/{match}/", f"/matches/{match}/play/")
    for path in (*in_full, "/", f"{event}tv/", f"{event}join/"):
        said = words(page.get(path))
        assert "The easy game" in said, path
        assert f"Banned: {NAME} (012)." in said, path
        assert ("Be kind." in said) == (path in in_full), path
    own_cards = words(page.get(f"/matches/{match}/")).partition("Your cards for this match")[2]
    assert ("011" in own_cards, "012" in own_cards) == (True, False)
    LiveMatch(match, ada, bo).sit()
    assert "Banned" in words(page.get(f"/matches/{match}/play/"))

    Visitor(olive).submit(f"{event}settings/", mode="", banned="", house_rules="")
    assert "(012). Be kind. In the rounds to come None." in words(page.get(event))


def test_the_front_page_asks_for_missing_plants_until_they_are_noted_or_awake(shop, olive, ada, bo):
    def is_asked(person):
        return f'href="/matches/{match}/plants/"' in Visitor(person).get("/").text

    olive.patch("leagues/spring/", {"banned": ["060"]})
    match = shop.match(olive, ada, bo)
    olive.slip(match, {ada: 1, bo: 0})
    assert (is_asked(ada), is_asked(bo), is_asked(olive)) == (True, True, False)
    offered = Visitor(ada).get(f"/matches/{match}/plants/").text
    assert ('value="059:1"' in offered, 'value="060:1"' in offered) == (True, False)

    ada.post(f"matches/{match}/plants/", {"plants": {"ada": [plants(0)]}})
    assert (is_asked(ada), is_asked(bo)) == (False, True)
    olive.post("collections/bo/resets/", {"league": "spring"})
    assert not is_asked(bo)
