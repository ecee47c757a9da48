"""Starting a league, changing its settings, and ending its season."""

from django.http import HttpResponse

from engine.game import AnyGame
from engine.games import GAMES
from plantleague.access.permissions import require_organiser
from plantleague.handlers.inputs import shaped
from plantleague.handlers.league import leagues
from plantleague.handlers.league.founding import Founding, editions_to_choose, found_league, free_slug
from plantleague.read_models.queries import Actor, league_named
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.league.settings import PRESETS, LeagueForm, NewLeagueForm, NewSeasonForm
from plantleague.web.forms.marks import Seen
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit
from plantleague.web.wording.house_rules import bans_confirmed

_BLANK = "blank:"


def edition_choices(actor: Actor | None, *, blank: bool = True) -> dict[str, str]:
    editions = editions_to_choose(actor)
    choices = {}
    for game in GAMES.values():
        if blank and game.edition_columns:
            choices[_BLANK + game.name] = (
                f"{game.title}, printed cards. Players type in their cards' values, and you accept them."
            )
        for edition in (each for each in editions if each.game == game.name):
            warning = " It is only for trying things out." * edition.data["invented"]
            choices[edition.slug] = f"{game.title}: {edition.data['title']}.{warning}"
    return choices


def cards_chosen(chosen: str) -> str | AnyGame:
    """From one of `edition_choices`."""
    return GAMES[chosen.removeprefix(_BLANK)] if chosen.startswith(_BLANK) else chosen


def founding_of(data: Data) -> Founding:
    """What a `NewLeagueForm` asks for."""
    cards = cards_chosen(data["edition"])
    return Founding(data["league_name"], cards, {"time_zone": data["time_zone"], **PRESETS[data["style"]].settings})


@page("new-league/", form=True)
def league_new(visit: Visit) -> HttpResponse:
    def submit(data: Data) -> HttpResponse:
        slug = found_league(visit.actor, visit.site, founding_of(data))
        return visit.done("Your league is ready.", PRESETS[data["style"]].first_page, slug)

    form = bound(visit, NewLeagueForm, editions=edition_choices(visit.actor))
    return form_page(visit, form, submit, "league/new.html", title="Start a league", submit_label="Create it")


@page("leagues/<slug:slug>/settings/", form=True)
def league_settings(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_organiser)
    form = bound(visit, LeagueForm, league=viewing.league)
    seen = Seen(visit, form)

    def submit(data: Data) -> HttpResponse:
        # Or a page that was left open would open a league again that has since been made private.
        seen.require_nothing_lost(data)
        was = viewing.league.house_rules_today
        leagues.change_league(visit.actor, visit.site, slug, shaped(leagues.LeagueChanges, **form.changes()))
        league = league_named(slug)
        now = league.house_rules_today
        kept = "its terms," if now == was else "its house rules. It keeps its other terms too,"
        said = ["Saved.", *bans_confirmed(was, now, league.edition)]
        said.append(f"What has been played or set up keeps {kept} unless you rescore it.")
        return visit.done(" ".join(said), "league_settings", slug)

    return form_page(visit, form, submit, "league/settings.html", seen=seen, **viewing.context)


@page("leagues/<slug:slug>/next-season/", form=True)
def league_next_season(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_organiser)

    def submit(data: Data) -> HttpResponse:
        copy = leagues.copy_league(
            visit.actor, visit.site, slug, shaped(leagues.NewSeason, slug=free_slug(data["name"]), **data)
        )
        has_divisions = viewing.league.events.filter(division__isnull=False).exists()
        said = "The new season is ready, and last season's players are invited."
        return visit.done(said, "draw_divisions" if has_divisions else "league_home", copy.slug)

    intro = "It keeps the settings and the guests. Players are invited, and their collections stay theirs."
    form = bound(visit, NewSeasonForm)
    return form_page(
        visit, form, submit, title="Start the next season", intro=intro, submit_label="Start it", **viewing.context
    )


@button("leagues/<slug:slug>/close/")
def league_close(visit: Visit, slug: str) -> str:
    leagues.close_league(visit.actor, visit.site, slug)
    return "The season is closed."


@button("leagues/<slug:slug>/reopen/")
def league_reopen(visit: Visit, slug: str) -> str:
    leagues.reopen_league(visit.actor, visit.site, slug)
    return "The season is open again."


@button("leagues/<slug:slug>/links/")
def league_links(visit: Visit, slug: str) -> str:
    leagues.renew_links(visit.actor, visit.site, slug)
    return "The old invite link and calendar address no longer work."
