"""Starting a match outside any league."""

from django.http import HttpResponse

from common.alphabet import alphabetical
from plantleague.access.permissions import fellow_players
from plantleague.handlers.inputs import shaped
from plantleague.handlers.match.matches import NewMatch, create_match
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.match.friendlies import FriendlyForm
from plantleague.web.pages import page
from plantleague.web.views.league.setup import edition_choices
from plantleague.web.visits import Visit


@page("new-friendly/", form=True)
def friendly_new(visit: Visit) -> HttpResponse:
    me = visit.actor.player
    fellows = sorted(fellow_players(me), key=lambda player: alphabetical(player.name or player.username))
    form = bound(visit, FriendlyForm, editions=edition_choices(visit.actor, blank=False), fellows=fellows)

    def submit(data: Data) -> HttpResponse:
        others = [name for name in data["players"] if name.casefold() != me.username.casefold()]
        terms = {name: data[name] for name in ("edition", "best_of", "cycle")} | form.clock()
        terms["mode"] = data["mode"] or "standard"
        match = create_match(visit.actor, shaped(NewMatch, players=[me.username, *others], **terms))
        return visit.done("Your challenge is sent.", "match_home", match.id)

    intro = "It counts in no league. A wager moves a real card all the same."
    return form_page(
        visit, form, submit, "match/friendly.html", title="Play a friendly", intro=intro, submit_label="Challenge"
    )
