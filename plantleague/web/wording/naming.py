"""Calling people on pages by the names that are shown, in sentences that were written with their usernames."""

import re
from collections.abc import Iterable, Mapping

from django.db.models import Q

from accounts.models import Player
from accounts.names import labels
from common.refusals import Refusal
from leagues.models import League, Member
from leagues.roll import leagues_of
from leagues.selectors import member_labels
from plantleague.read_models.event_details import TableDetail
from plantleague.read_models.queries import Actor

# A username can hold a full stop, but one that ends it far more likely ends the sentence.
_WORD = re.compile(r"\w(?:[\w.@+~-]*[\w@+-])?")
_GUEST = re.compile(r"[\w-]+~[0-9]+")


def named(text: str, names: Mapping[str, str]) -> str:
    """Give only the names of those whom the text can be about, since a username can be an ordinary word."""
    return _WORD.sub(lambda word: names.get(word[0], word[0]), text)


def names_seen_by(actor: Actor | None, usernames: Iterable[str]) -> dict[str, str]:
    """For a page that has no league of its own: each as the actor's newest league with them does.

    A stranger gets the name that public pages show, and so does a guest whom the actor could have seen.
    """
    players = Player.objects.filter(username__in=set(usernames))
    seen = Q(memberships__league__public=True) | Q(memberships__league__access=League.Access.OPEN)
    if actor:
        seen |= Q(seats__match__seats__player=actor.player)
    found = labels(players.filter(Q(user__isnull=False) | Q(pk__in=players.filter(seen).values("pk"))), public=True)
    if actor:
        wanted = set(players.values_list("username", flat=True))
        removed = Member.objects.filter(league__in=leagues_of(actor.player), player__in=players, unlisted=True)
        found |= {member.player.username: member.shown.name for member in removed.select_related("player")}
        for league in leagues_of(actor.player).filter(members__player__in=players).distinct().order_by("id"):
            found |= {username: name for username, name in member_labels(league).items() if username in wanted}
    return found


def refusal_named(refusal: Refusal, actor: Actor | None) -> Refusal:
    """Rewords it in place. A guest's username is never an ordinary word, so it needs no `about`."""
    sentences = [refusal.message, *(error["message"] for error in refusal.errors)]
    guests = (guest for sentence in sentences for guest in _GUEST.findall(sentence))
    if usernames := {*refusal.about, *guests}:
        names = names_seen_by(actor, usernames)
        refusal.message = named(refusal.message, names)
        for error in refusal.errors:
            error["message"] = named(error["message"], names)
    return refusal


def called(table: TableDetail) -> str:
    """Nobody sits at a dated round's tables, so they go by their players."""
    return versus(table) if table.due_at else f"table {table.table}"


def versus(table: TableDetail) -> str:
    return " v ".join(seat.name for seat in table.players)
