"""Starting practice games, and keeping the list of them."""

from plantleague.practice.games import MAX_OPEN
from tests.support.visitors import Visitor, errors, words


def test_someone_with_no_league_and_no_cards_starts_a_game_with_one_button(shop):
    dee = shop.person("dee")
    visitor = Visitor(dee)
    assert 'href="/practice/"' in visitor.get("/").text
    path = visitor.post("/practice/").request["PATH_INFO"]
    assert dee.get(f"{path[1:]}play/")["prompt"]["kind"] == "lineup"
    assert f'href="{path}"' in visitor.get("/practice/").text


def test_the_chosen_terms_are_played(ada):
    path = Visitor(ada).submit("/practice/", level="strong", best_of=3, own_cards=True).request["PATH_INFO"]
    state = ada.get(f"{path[1:]}play/")
    assert (state["level"], state["best_of"], len(state["prompt"]["options"])) == ("strong", 3, 60)
    page = words(Visitor(ada).get("/practice/"))
    assert "0 to 0 against the strong computer Plantalea: Sample edition (invented), best of 3" in page
    assert "Plantopia: 2024 printing" in page


def test_an_empty_collection_and_the_cap_are_explained_and_a_game_can_be_thrown_away(shop):
    dee = shop.person("dee")
    visitor = Visitor(dee)
    assert "Too few of your cards" in errors(visitor.submit("/practice/", own_cards=True))["own_cards"]
    games = [dee.post("practice/", {"game": "plantalea"})["id"] for _ in range(MAX_OPEN)]
    assert "Finish or discard one." in words(visitor.post("/practice/"))
    visitor.post(f"/practice/{games[0]}/discard/")
    assert visitor.post("/practice/").status_code == 200
