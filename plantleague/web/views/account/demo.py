"""What a demo is, and signing in to one with a tap."""

from django.contrib.auth import login
from django.http import HttpResponse

from common.refusals import Conflict
from engine.games import GAMES, LIVE_GAMES
from plantleague.access.permissions import actor_for
from plantleague.handlers.account import demo
from plantleague.handlers.play.practice import NewPractice, start_practice
from plantleague.http.known_browsers import origin_of
from plantleague.web.pages import page
from plantleague.web.visits import Visit


@page("demo/", is_open=True, checks_password=True)
def demo_home(visit: Visit) -> HttpResponse:
    demo.require_demo()
    if not visit.posted:
        games = [GAMES[name] for name in LIVE_GAMES]
        return visit.render("home/demo.html", players=demo.PLAYERS, password=demo.PASSWORD, games=games)
    user = demo.sign_in_as(visit.sent("person"), origin=origin_of(visit.request))
    login(visit.request, user)
    if not visit.sent("practice"):
        return visit.done("")
    chosen = visit.sent("practice") if visit.sent("practice") in LIVE_GAMES else next(iter(LIVE_GAMES))
    try:
        game = start_practice(actor_for(user.player), NewPractice(game=chosen))
    except Conflict as too_many:
        return visit.done(too_many.message, "practice_new")
    return visit.done("", "practice_play", game.id)
