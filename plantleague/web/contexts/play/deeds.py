"""What a viewer can do at a table besides moving, and what they should know of what others have done."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils import dateformat, timezone

from engine.games import GAMES
from plantleague.read_models.play.shapes import Act, LogByHand, TableSeat, TableState, TimeClaim
from plantleague.web.contexts.play.speaking import Speaker
from plantleague.web.wording.live_play import absences_told, listed_first
from plantleague.web.wording.reasons import why

_TIME_IN_ROUNDS = "The match ends after this round, or at once if nobody has sealed in it."
_TIME_IN_POINTS = "The game ends after this round, and the points are counted."


class Deed(NamedTuple):
    act: Act
    label: str
    sure: str = ""
    """Asked first."""


class Link(NamedTuple):
    address: str
    label: str


class Notice(NamedTuple):
    key: str
    tone: str
    text: str
    deed: Deed | None = None
    link: Link | None = None


def menu_of(speaker: Speaker) -> list[Deed]:
    state = speaker.state
    stake = speaker.stakes.get(state.you or "")
    loss = f"You lose the match{f', and {stake} with it' if stake else ''}."
    if sum(not seat.conceded for seat in state.seats) > 2 and not state.practice:
        loss = "You place below everyone who is still playing, and they play on. You cannot come back."
    return [deed for deed in (_time(speaker), Deed("concede", "Concede", f"Concede? {loss}")) if deed.act in state.may]


def before_play(speaker: Speaker) -> list[Deed]:
    deeds = (Deed("reset", "Reset my cycle early"), Deed("get_up", "Get up"))
    return [deed for deed in deeds if deed.act in speaker.state.may]


def own_deadline(state: TableState) -> datetime | None:
    return next((seat.due_at for seat in state.seats if seat.player == state.you), None)


def is_late(state: TableState) -> bool:
    due_at = own_deadline(state)
    return due_at is not None and due_at <= timezone.now()


def notices_of(speaker: Speaker) -> Iterator[Notice]:
    state = speaker.state
    if state.status == "finished":
        return
    match_page = reverse("match_home", args=[state.id])
    yield from _absences(speaker)
    if state.claim:
        link = Link(match_page, "Rule on it") if "rule" in state.may else None
        yield Notice("claim", "warning", _claim(speaker, state.claim), link=link)
    elif "claim" in state.may:
        yield _overdue(speaker)
    elif is_late(state):
        threat = f"{speaker.all_of(speaker.others)} may claim the match"
        if state.stands_in:
            threat = "a stand-in may be called to play for you"
            if _time_waits_only_for(state, [state.you]):
                threat += ", which also calls time without you"
        yield Notice("claim", "warning", f"Your time has run out. Move now, or {threat}.")
    elif refused := speaker.backstory.refused:
        yield Notice(
            "claim", "", f"An organiser refused the claim, and the clocks started afresh.{why(refused.reason)}"
        )
    if state.by_hand:
        yield Notice("by-hand", "warning", _by_hand(speaker, state.by_hand), link=Link(match_page, "See the report"))
    if asking := speaker.backstory.asking_off:
        text = f"{listed_first(asking)} asked to call this match off."
        yield Notice("call-off", "warning", text, link=Link(match_page, "See the request"))
    askers = [seat.player for seat in state.seats if seat.asks_time]
    if state.time_called:
        yield Notice("time", "", "Time is called. This round is played to its end.")
    elif "withdraw_time" in state.may:
        text = f"You have asked for time. {_yet_to_agree(speaker)} Then the match ends early."
        yield Notice("time", "", text, Deed("withdraw_time", "Withdraw"))
    elif askers:
        text = f"{speaker.all_of(askers)} asked for time, which ends the match early."
        yield Notice("time", "warning", text, _time(speaker) if "time" in state.may else None)


def _absences(speaker: Speaker) -> Iterator[Notice]:
    state = speaker.state
    if "return" in state.may:
        text = "Your time ran out, so a stand-in is playing for you. Any move takes your seat back."
        yield Notice("return", "warning", text, Deed("return", "I am back"))
    away = [speaker.who(seat.player) for seat in state.seats if seat.away and seat.player != state.you]
    conceded = [speaker.who(seat.player, "you") for seat in state.seats if seat.conceded]
    if text := absences_told(away=away, conceded=conceded):
        yield Notice("absences", "", text)


def _time(speaker: Speaker) -> Deed:
    state = speaker.state
    effect = _TIME_IN_POINTS if GAMES[state.game].most_points else _TIME_IN_ROUNDS
    if speaker.stakes:
        effect += " Unless that decides it, no card changes hands."
    sure = f"Call time? {effect}"
    if state.practice or not state.you:
        return Deed("time", "Call time", sure)
    if needed := _yet_to_agree(speaker):
        sure = f"Ask to stop early? {needed} {effect}"
    return Deed("time", "Agree to time" if any(seat.asks_time for seat in state.seats) else "Ask for time", sure)


def _present(state: TableState, *, but: Collection[str | None]) -> list[TableSeat]:
    return [seat for seat in state.seats if not (seat.away or seat.conceded or seat.player in but)]


def _yet_to_agree(speaker: Speaker) -> str:
    """Blank if time needs nobody but the viewer."""
    if not (others := _present(speaker.state, but=[speaker.state.you])):
        return "Someone who is away must come back and agree too."
    needed = [seat.player for seat in others if not seat.asks_time]
    return f"{speaker.all_of(needed)} must agree too." if needed else ""


def _time_waits_only_for(state: TableState, late: Collection[str | None]) -> bool:
    rest = _present(state, but=late)
    return not state.time_called and len(rest) > 1 and all(seat.asks_time for seat in rest)


def _overdue(speaker: Speaker) -> Notice:
    state, late = speaker.state, speaker.all_of(speaker.state.overdue)
    if state.status == "waiting":
        others_play = sum(seat.seated for seat in state.seats) > 1
        outcome = f"the rest of you can play without {late}" if others_play else "the match is not played"
        sure = f"Claim a no-show? If that stands, {outcome}."
        return Notice("claim", "warning", f"{late} did not sit down in time.", Deed("claim", "Claim a no-show", sure))
    if state.stands_in:
        text = f"{late} ran out of time. You can wait, or have a stand-in make the plainest moves until they return."
        sure = ""
        if _time_waits_only_for(state, state.overdue):
            text += " Everyone else has asked for time, so a stand-in calls that too."
            sure = f"Call a stand-in, and with it time? {_TIME_IN_POINTS}"
        return Notice("claim", "warning", text, Deed("claim", "Call a stand-in", sure))
    text = f"{late} ran out of time. You can wait, or claim the match."
    return Notice("claim", "warning", text, Deed("claim", "Claim the match", "Claim the match on time?"))


def _claim(speaker: Speaker, claim: TimeClaim) -> str:
    fault, remedy = ("did not sit down", "Sit down") if claim.no_show else ("ran out of time", "Make your move")
    made = "A no-show is claimed" if len(speaker.names) > 2 else f"{speaker.who(claim.by)} claimed the match"
    said = f"{made}, as {speaker.all_of(claim.against)} {fault}."
    if claim.stands_at:
        said += f" The claim stands from {dateformat.format(timezone.localtime(claim.stands_at), 'D j M, H:i T')}."
    else:
        said += " An organiser will rule on it."
    return f"{said} {remedy} before then, and the claim ends." if speaker.state.you in claim.against else said


def _by_hand(speaker: Speaker, report: LogByHand) -> str:
    what = "a log" if report.log else "a result"
    said = f"{speaker.who(report.sender)} sent {what} for this match by hand."
    if speaker.backstory.disputed:
        return f"{said} It is disputed, and this table is still open."
    return f"{said} It does not count unless it is confirmed, and until then this table is still open."
