"""Holding a tournament with no league, from a choice of cards and a few settings."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from matches.cases import Actor
from plantleague.handlers.event.event_shapes import NewEvent
from plantleague.handlers.event.events import create_event
from plantleague.handlers.inputs import shaped
from plantleague.handlers.league.founding import Founding, edition_of, free_slug
from plantleague.read_models.event_details import EventDetail


@transaction.atomic
def found_tournament(actor: Actor, founding: Founding, settings: Mapping[str, Any]) -> EventDetail:
    """The founding's settings are any of `LeagueTerms`, and the others any of `EventSettings`."""
    edition = edition_of(actor, founding, free_slug(founding.name))
    terms = {"game": edition.game, "edition": edition.slug, **founding.settings}
    return create_event(actor, shaped(NewEvent, name=founding.name, alone=terms, **settings))
