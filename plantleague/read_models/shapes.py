"""The types that many requests and answers share."""

from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta

from collection.card_lists import card_number
from common.refusals import BadInput
from engine.games import GAMES
from engine.house_rules import MAX_RULES_CHARACTERS
from engine.wording import listed, quote
from leagues.events.rounds.brackets import Ruling

Id = Annotated[int, Meta(ge=1, le=10**15, examples=[7])]
Username = Annotated[str, Meta(min_length=1, max_length=150, examples=["ada"])]
Slug = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=60,
        pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*(?!\n)$",
        description="letters, digits, hyphens and underscores",
        examples=["spring-league"],
    ),
]
Title = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=120,
        pattern=r"^(?=.*\S)[^\x00-\x1f\x7f]*(?!\n)$",
        description="one line of text",
        examples=["Spring League"],
    ),
]
Name = Annotated[
    str, Meta(max_length=80, pattern=r"^[^\x00-\x1f\x7f]*(?!\n)$", description="one line of text", examples=["Sam"])
]
Code = Annotated[str, Meta(max_length=100)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Points = Annotated[int, Meta(ge=-10_000, le=10_000)]
LocalTime = Annotated[
    str, Meta(max_length=40, description="With no offset, on the league's clock.", examples=["2027-03-23T19:00"])
]
Encoding = Annotated[
    Annotated[str, Meta(min_length=1, max_length=30)] | None,
    Meta(
        description="Of a file that is not Unicode: `auto` for any Windows code page, or a name. Else Windows-1252.",
        examples=["auto"],
    ),
]
Answers = Annotated[
    str, Meta(max_length=2000, description="To the questions that the file raised: a JSON object of id to option.")
]
Word = Annotated[str, Meta(min_length=1, max_length=30)]
Game = Annotated[Word, Meta(description=listed(list(GAMES), "or"), examples=list(GAMES))]
Mode = Annotated[
    Word, Meta(description="standard, in Plantalea easy, or in Plantopia no_powers", examples=["standard"])
]
CardNumber = Annotated[str, Meta(min_length=1, max_length=12, examples=["012"])]
Banned = Annotated[
    list[CardNumber], Meta(max_length=1000, description="The cards that may not be played.", examples=[["087"]])
]
RulesInWords = Annotated[
    str,
    Meta(
        max_length=MAX_RULES_CHARACTERS,
        description="Plain text, which replay does not check.",
        examples=["Sleeve your cards."],
    ),
]
Reason = Annotated[str, Meta(max_length=2000, examples=["The slip was misread."])]
Count = Annotated[int, Meta(ge=0, le=10_000)]
BestOf = Annotated[Count, Meta(description="1, or in Plantalea 3 or 5", examples=[3])]
MoveSeconds = Annotated[
    int, Meta(ge=30, le=14 * 24 * 3600, description="For each move of live play. Null is no clock.", examples=[180])
]
Wins = Annotated[
    dict[Username, Count], Meta(max_length=10, description="Rounds won in Plantalea; points in Plantopia.")
]


LaterMatches = Annotated[
    Ruling | None,
    Meta(description="Where a bracket went on with another winner and has been played: `keep` or `void` that."),
]


LookalikesAreMembers = Annotated[
    bool, Meta(description="Take a name that differs from a member's only in accents or punctuation for theirs.")
]


class Input(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A misspelt key is refused, since ignoring it would silently do something else."""

    def given(self, *, without: tuple[str, ...] = ()) -> dict[str, Any]:
        """The fields that have a value."""
        fields = msgspec.structs.asdict(self)
        return {name: value for name, value in fields.items() if value is not UNSET and name not in without}


class Query(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A misspelt filter would silently give everything, and `page=2` the first page."""


class Where(Query, frozen=True, kw_only=True):
    """Whose cycle, and whose names for the cards: a league's, or else an edition's friendlies."""

    league: Slug | None = None
    edition: Slug | None = None


class InPlace(Input, frozen=True, kw_only=True):
    league: Slug | None = None
    edition: Annotated[Slug | None, Meta(description="Names a card set other than the First Edition.")] = None


class Trying(Input, frozen=True):
    dry_run: bool = False


class Profile(Input, frozen=True):
    name: Annotated[Name | None, Meta(description="Shown in your leagues.")] = None
    nickname: Annotated[Name | None, Meta(description="Shown on public pages, in place of your username.")] = None


class Because(Input, frozen=True):
    reason: Reason

    @property
    def stated(self) -> str:
        if not self.reason.strip():
            raise BadInput.at("/reason", "reason_required", "Give a reason.")
        return self.reason.strip()


def three_digits(text: str, *, path: str) -> str:
    if number := card_number(text):
        return number
    raise BadInput.at(path, "bad_number", f"A card number looks like 012, not {quote(text)}.")


def card_numbers(texts: list[str]) -> list[str]:
    """What is no number stays as it is, for whoever knows the cards to refuse."""
    return [card_number(text) or text for text in texts]


def moment(text: str, zone: tzinfo, *, path: str = "/starts_at", strict: bool = False) -> datetime:
    """A time that the clocks repeat is the first of the two. `strict` refuses one that they skip."""
    found = _moment(text, zone, path)
    if strict and found.astimezone(UTC).astimezone(zone).time() != found.time():
        message = f"There is no {found:%H:%M} on {found.day} {found:%B} in {zone}, since the clocks go forward then."
        raise BadInput.at(path, "skipped_time", f"{message} Choose a time before or after.")
    return found


def _moment(text: str, zone: tzinfo, path: str) -> datetime:
    with suppress(ValueError):
        found = datetime.fromisoformat(text)
        if 1970 < found.year < 2200:
            # PostgreSQL takes no offset of 16 hours or more.
            return found.astimezone(zone) if found.tzinfo else found.replace(tzinfo=zone)
    raise BadInput.at(path, "bad_time", f"A time looks like 2027-03-23T19:00, not {quote(text)}.")
