"""Starting, playing and dropping practice games."""

import secrets
from collections.abc import Callable
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from changes.recording import Change, change_record, changes_save
from collection.editions.loading import edition_cards
from collection.models import Edition
from collection.ownership.ledger import owned_by
from common.refusals import BadInput, Conflict
from engine.faults import Invalid
from engine.game import Cards, Terms
from engine.games import GAMES, LIVE_GAMES
from engine.live import Setup
from matches.positions.card_values import values_keep
from matches.positions.folding import Opening, Play, play_open
from plantleague.practice.computer import computer_names, computers_move
from plantleague.practice.games import FINISHED_KEPT, KEPT_FOR, MAX_OPEN, PracticeGame, practice_read, practices
from plantleague.practice.models import Practice

EXPIRED_AT_ONCE = 500


def practice_start(
    *, player: Player, edition: Edition, best_of: int, mode: str, players: int, level: str, own_cards: bool
) -> PracticeGame:
    game = GAMES[edition.game]
    if game.name not in LIVE_GAMES:
        raise BadInput.at("/game", "not_playable_live", f"{game.title} cannot be played against the computer.")
    names = (player.username, *computer_names(players - 1))
    terms = Terms(players=names, edition=edition.slug, best_of=best_of, mode=mode)
    try:
        game.check_terms(terms)
    except Invalid as invalid:
        raise BadInput.of(invalid) from None
    _require_room(player)
    setup = _setup(terms, edition, _collection(player, edition) if own_cards else None)
    opening = Opening(msgspec.json.encode(setup).decode(), values_keep(edition), timezone.now())
    play = computers_move(play_open(opening), level)
    with transaction.atomic():
        row = Practice.objects.create(
            player=player,
            edition=edition,
            rules_version=game.rules_version,
            level=level,
            setup=opening.setup,
            card_values_id=opening.card_values,
            started_at=opening.at,
            **_stored(play),
        )
        change_record("practice.started", f"practice:{row.pk}", actor=player, concerns=[player.pk])
        finished = Practice.objects.filter(player=player, finished=True).order_by("-moved_at")
        _drop(list(finished.values_list("id", "player")[FINISHED_KEPT:]))
    return PracticeGame(row, play)


def practice_advance(*, player: Player, practice_id: int, act: Callable[[Play, str], Play]) -> PracticeGame:
    """`act` takes the play and the player's name in it. The computer then makes its moves.

    No lock is held while it thinks. Of two requests at once, the loser starts again from where the winner left it.
    """
    while True:
        game = practice_read(player, practice_id)
        if (play := act(game.play, game.you)) is game.play:
            return game
        play = computers_move(play, game.row.level)
        with transaction.atomic():
            if Practice.objects.filter(pk=practice_id, digest=game.row.digest).update(**_stored(play)):
                listed_for = [player.pk] if play.finished else []
                change_record("practice.moved", f"practice:{practice_id}", actor=player, concerns=listed_for)
                return PracticeGame(game.row, play)


@transaction.atomic
def practice_discard(*, player: Player, practice_id: int) -> None:
    _drop([(practice_read(player, practice_id).row.pk, player.pk)])


def practices_expire() -> None:
    """A batch of them."""
    old = Practice.objects.filter(moved_at__lt=timezone.now() - KEPT_FOR)
    if expired := list(old.values_list("id", "player")[:EXPIRED_AT_ONCE]):
        with transaction.atomic():
            _drop(expired)


def _drop(games: list[tuple[int, int]]) -> None:
    """Each is its id and its player's."""
    Practice.objects.filter(pk__in=[practice_id for practice_id, _ in games]).delete()
    changes_save(
        Change(kind="practice.dropped", subject=f"practice:{practice_id}", actor=None, concerns=[player_id])
        for practice_id, player_id in games
    )


def _stored(play: Play) -> dict[str, Any]:
    steps = [step.text for step, _ in play.taken]
    return {"steps": steps, "digest": play.digest, "finished": play.finished, "moved_at": timezone.now()}


def _require_room(player: Player) -> None:
    """With no lock: requests that arrive together can pass the cap by their own number, which harms nobody."""
    if practices().filter(player=player, finished=False).count() >= MAX_OPEN:
        message = f"You have {MAX_OPEN} unfinished practice games, which is the limit. Finish or discard one."
        raise Conflict("too_many_practice_games", message)


def _collection(player: Player, edition: Edition) -> dict[str, int]:
    if edition.card_set is None:
        raise BadInput.at("/own_cards", "not_collectible", "Nobody owns the cards of this game. Leave this out.")
    return owned_by(player, edition.card_set)


def _setup(terms: Terms, edition: Edition, owned: dict[str, int] | None) -> Setup:
    """To make it an even game, the computer copies a collection, less its 1-of-1s, wherever that is enough to play."""
    hands: list[dict[str, Cards]] = [{}]
    if owned is not None and edition.card_set:
        (you, *computers), unique = terms.players, edition.card_set.one_of_ones
        copied = Cards({number: copies for number, copies in owned.items() if number not in unique})
        hands = [{you: Cards(owned), **dict.fromkeys(computers, copied)}, {you: Cards(owned)}]
    for cards in hands:
        setup = Setup(terms=terms, seed=secrets.token_hex(), cards=cards)
        try:
            LIVE_GAMES[edition.game].start(setup, edition_cards(edition))
        except Invalid as invalid:
            if (fault := invalid.faults[0]).code == "not_playable":
                raise BadInput.at("/edition", "not_playable_live", fault.message) from None
        else:
            return setup
    if owned is None:
        message = f"Too few cards of {edition.slug} have their values. Type them in, or choose another edition."
        raise Conflict("edition_incomplete", message)
    message = f"Too few of your cards can be played in {edition.slug}. Enter more, or practise with one of each card."
    raise Conflict("too_few_plants", message)
