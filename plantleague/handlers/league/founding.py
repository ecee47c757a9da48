"""Starting a league from a name, a choice of cards and a few settings. Its short name is made for it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.text import slugify

from collection.editions.loading import edition_blank, edition_named, shipped_slugs
from collection.models import Edition
from common.db.slugs import first_free
from engine.game import AnyGame
from leagues.models import League
from matches.cases import Actor
from plantleague.access.permissions import editions_seen_by
from plantleague.handlers.inputs import shaped
from plantleague.handlers.league.leagues import NewLeague, create_league
from plantleague.read_models.values import Site


class Founding(NamedTuple):
    name: str
    cards: str | AnyGame
    """An edition's short name, or a game whose printed cards are to be typed into a new, blank edition."""
    settings: Mapping[str, Any]
    """Any of `LeagueSettings`."""


def editions_to_choose(actor: Actor | None) -> list[Edition]:
    """The shipped ones first."""
    loaded = editions_seen_by(actor).exclude(loaded_by=None) if actor else ()
    return [*map(edition_named, shipped_slugs()), *loaded]


@transaction.atomic
def found_league(actor: Actor, site: Site, founding: Founding) -> str:
    """Gives its short name."""
    slug = free_slug(founding.name)
    edition = edition_of(actor, founding, slug)
    named = {"slug": slug, "name": founding.name, "game": edition.game, "edition": edition.slug}
    return create_league(actor, site, shaped(NewLeague, **named, **founding.settings)).slug


def edition_of(actor: Actor, founding: Founding, slug: str) -> Edition:
    """A blank one is made, and named after `slug`."""
    if isinstance(founding.cards, str):
        return edition_named(founding.cards)
    return edition_blank(actor=actor.player, game=founding.cards, league_slug=slug, league_name=founding.name)


def free_slug(name: str) -> str:
    return first_free(slugify(name)[:40].strip("-_") or "league", League.objects.all())
