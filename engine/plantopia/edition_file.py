"""Reading an edition from a JSON file that someone wrote."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Annotated, Literal, TypeVar
from unicodedata import category

import msgspec
from msgspec import UNSET, Meta, Raw, UnsetType

from engine.decoding import MAX_NAME_CHARACTERS, Reader, Steps, refuse_repeated_keys
from engine.faults import Fault, Invalid, pointer
from engine.plantopia.cards import (
    TOP_LEVEL,
    Card,
    Character,
    CountsAs,
    DrawCards,
    Effect,
    ExtraAction,
    FreeGrowth,
    GainWeather,
    Growth,
    Rules,
    ScorePer,
    Trigger,
)
from engine.plantopia.edition import Edition
from engine.plantopia.names import as_id, spelling
from engine.wording import broken, clip, listed, quote

CODE = "invalid_edition"
MAX_CARDS = 200
MAX_COPIES_IN_ALL = 500
MAX_CHARACTERS = 20
MAX_NOTE_CHARACTERS = 1000

T = TypeVar("T", Card, Character)
_Entries = Annotated[list[Raw], Meta(min_length=1, max_length=MAX_CARDS)]
_Problems = Iterator[tuple[Steps, str]]

# A log has nowhere to write the choices that any other pairing would need.
_POWERS: dict[Trigger, tuple[type[Effect], ...]] = {
    "setup": (DrawCards, GainWeather),
    "after_planting_baby": (FreeGrowth, ExtraAction),
    "after_planting_treevolved": (FreeGrowth, ExtraAction),
    "activated": (ExtraAction,),
}


class _File(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Cards and characters are read one by one, so that each faulty one is named."""

    game: Literal["plantopia"] = "plantopia"
    edition: str = ""
    title: Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS)] = ""
    invented: bool = False
    note: Annotated[str, Meta(max_length=MAX_NOTE_CHARACTERS)] = ""
    rules: Rules
    cards: _Entries | UnsetType = UNSET
    plants: _Entries | UnsetType = UNSET
    characters: Annotated[list[Raw], Meta(max_length=MAX_CHARACTERS)] = []


class _Label(msgspec.Struct):
    name: object = None
    id: object = None


_FILE = Reader(_File, called="The edition")
_CARD = Reader(Card, called="It")
_CHARACTER = Reader(Character, called="It")
_LABEL = Reader(_Label)


def edition_from_json(slug: str, text: str) -> Edition:
    """Raises `Invalid` with a fault for every card and character that cannot be used."""
    try:
        file = _FILE.read(text)
        refuse_repeated_keys(text)
    except Invalid as invalid:
        raise Invalid(msgspec.structs.replace(fault, code=CODE) for fault in invalid.faults) from None
    if file.cards and file.plants:
        raise broken(CODE, 'The edition has both "cards" and "plants". Keep one list.', "plants")
    if not (entries := file.cards or file.plants):
        raise broken(CODE, 'The edition is missing "cards".')
    key = "cards" if file.cards else "plants"
    faults: list[Fault] = []
    cards = _read_each(entries, _CARD, _card_problems, key, "Card", faults)
    characters = _read_each(file.characters, _CHARACTER, _character_problems, "characters", "Character", faults)
    if faults:
        raise Invalid(faults)
    if (copies := sum(card.copies for card in cards)) > MAX_COPIES_IN_ALL:
        raise broken(CODE, f"The edition has {copies:,} copies in all, over the limit of {MAX_COPIES_IN_ALL}.", key)
    return Edition(
        slug=slug,
        title=clip(" ".join(file.title.split()), MAX_NAME_CHARACTERS) or slug,
        invented=file.invented,
        note=clip(" ".join(file.note.split()), MAX_NOTE_CHARACTERS),
        rules=file.rules,
        cards=cards,
        characters=characters,
    )


def _read_each(
    entries: Sequence[Raw],
    reader: Reader[T],
    problems: Callable[[T], _Problems],
    key: str,
    called: str,
    faults: list[Fault],
) -> tuple[T, ...]:
    values = []
    owners: dict[str, str] = {}
    for index, entry in enumerate(entries):
        label = f"{called} {index + 1}{_label(entry)}"
        try:
            value = reader.read(bytes(entry))
        except Invalid as invalid:
            faults += [Fault(CODE, pointer(key, index) + f.path, f"{label}: {f.message}") for f in invalid.faults]
            continue
        values.append(value)
        for steps, message in chain(_name_problems(value, label, owners), problems(value)):
            faults.append(Fault(CODE, pointer(key, index, *steps), f"{label}: {message}"))
    return tuple(values)


def _label(entry: Raw) -> str:
    try:
        label = _LABEL.read(bytes(entry))
    except Invalid:
        return ""
    return next((f" ({clip(text)})" for text in (label.name, label.id) if text and isinstance(text, str)), "")


def _name_problems(value: Card | Character, label: str, owners: dict[str, str]) -> _Problems:
    """`owners` holds the label of whatever first used each spelling."""
    texts = {"id": value.id, "name": value.name} if isinstance(value, Card) else {"id": value.id}
    for field, text in texts.items():
        if not spelling(text) or any(category(character) == "Cc" for character in text):
            yield (field,), f'"{field}" is {quote(text)}, which is not a usable name.'
        elif field == "id" and text != as_id(text):
            yield (field,), f'"id" must be lower-case words joined by hyphens, such as {quote(as_id(text))}.'
        elif (owner := owners.setdefault(spelling(text), label)) != label:
            yield (field,), f'"{field}" is {quote(text)}, which cannot be told from {owner}.'


def _card_problems(card: Card) -> _Problems:
    if card.growth == Growth():
        yield ("growth",), '"growth" needs at least one sun, rain or wind.'
    if card.stage == "treevolved" and card.cost > TOP_LEVEL:
        yield ("cost",), f'"cost" is the level of the Baby to pay, so it is at most {TOP_LEVEL}, not {card.cost}.'
    yield from _effect_problems(card.on_plant, "on_plant")
    if sum(isinstance(effect, CountsAs) for effect in card.at_scoring) > 1:
        yield ("at_scoring",), '"at_scoring" may have only one "counts_as".'
    for index, effect in enumerate(card.at_scoring):
        if isinstance(effect, ScorePer) and bool(effect.kinds) != (effect.what == "plant_of_kind"):
            yield ("at_scoring", index, "kinds"), '"kinds" is needed for "plant_of_kind", and for nothing else.'


def _character_problems(character: Character) -> _Problems:
    yield from _effect_problems(character.effects, "effects")
    allowed = _POWERS[character.trigger]
    for index, effect in enumerate(character.effects):
        if not isinstance(effect, allowed):
            ops = listed([f'"{type_.__struct_config__.tag}"' for type_ in allowed], "or")
            yield ("effects", index, "op"), f'"op" must be {ops} when the trigger is "{character.trigger}".'
        elif isinstance(effect, DrawCards) and effect.keep < effect.count:
            yield ("effects", index, "keep"), '"keep" must equal "count": a power keeps all that it draws.'
        elif isinstance(effect, GainWeather) and effect.weather == "any":
            yield ("effects", index, "weather"), '"weather" must name one type for a power.'
        elif isinstance(effect, FreeGrowth) and effect.target == "all_of_chosen_family":
            yield ("effects", index, "target"), '"target" must be a single plant for a power.'


def _effect_problems(effects: Sequence[Effect], field: str) -> _Problems:
    # A step of a log has one list of drawn cards, one chosen plant and one chosen family.
    choices: set[str] = set()
    for index, effect in enumerate(effects):
        if isinstance(effect, DrawCards):
            choice = "draws cards"
            if effect.keep > effect.count:
                yield (field, index, "keep"), f'"keep" is {effect.keep}, but only {effect.count} can be drawn.'
        elif isinstance(effect, FreeGrowth) and effect.target != "self":
            choice = "chooses a family" if effect.target == "all_of_chosen_family" else "chooses a plant"
        else:
            continue
        if choice in choices:
            yield (field, index), f'"{field}" may have only one effect that {choice}.'
        choices.add(choice)
