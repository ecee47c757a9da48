"""A practice game, as its player sees it."""

from typing import cast

from engine.games import GAMES
from engine.live import Level
from matches.positions.answering import may_take_back
from plantleague.practice.games import KEPT_FOR, PracticeGame
from plantleague.read_models.match_details import bare_result
from plantleague.read_models.play.shapes import Act, PracticeSummary, TableEnding, TableSeat, TableState


def practice_state(game: PracticeGame) -> TableState:
    (row, play), you = game, game.you
    terms, progress = play.setup.terms, play.live.progress(play.position, you)
    offered: dict[Act, bool] = {
        "concede": True,
        "time": not progress.time_called,
        "take_back": may_take_back(play, you),
    }
    return TableState(
        id=row.pk,
        practice=True,
        level=cast(Level, row.level),
        own_cards=you in play.setup.cards,
        game=row.edition.game,
        edition=terms.edition,
        best_of=terms.best_of,
        mode=terms.mode,
        status="finished" if play.finished else "playing",
        you=you,
        seats=[
            TableSeat(
                player=name,
                seated=True,
                computer=name != you,
                to_move=name in progress.waiting_for,
                conceded=play.has_conceded(name),
            )
            for name in terms.players
        ],
        score=progress.score,
        round=progress.round,
        time_called=progress.time_called,
        prompt=play.prompt(you),
        view=play.live.view(play.position, you),
        may=[act for act, possible in offered.items() if possible and not play.finished],
        ending=_ending(game) if play.finished else None,
    )


def practice_summary(game: PracticeGame) -> PracticeSummary:
    row, play = game
    return PracticeSummary(
        id=row.pk,
        game=row.edition.game,
        edition=play.setup.terms.edition,
        best_of=play.setup.terms.best_of,
        level=cast(Level, row.level),
        status="finished" if play.finished else "playing",
        score=play.live.progress(play.position, game.you).score,
        moved_at=row.moved_at,
        expires_at=row.moved_at + KEPT_FOR,
    )


def _ending(game: PracticeGame) -> TableEnding:
    rules = GAMES[game.row.edition.game]
    outcome = rules.judge(game.log(), game.play.edition).outcome
    assert outcome is not None  # Replay accepts whatever the prompts allow.
    return TableEnding(state="settled", result=bare_result(rules, outcome, live=True))
