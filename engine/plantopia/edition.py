"""An edition: the cards, the characters and the rules that a game is played with."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from engine.plantopia.cards import Card, Character, Rules
from engine.plantopia.names import spelling, suggestion
from engine.plantopia.species import Species
from engine.wording import quote


@dataclass(frozen=True, kw_only=True)
class Edition:
    slug: str
    title: str
    rules: Rules
    cards: tuple[Card, ...]
    characters: tuple[Character, ...]
    invented: bool = False
    """Whether the values were made up rather than copied from printed cards."""
    note: str = ""
    """Where the values come from, and whose they are."""

    @cached_property
    def species(self) -> Mapping[str, Species]:
        return {card.id: Species(card) for card in self.cards}

    @cached_property
    def copies(self) -> dict[str, int]:
        return {card.id: card.copies for card in self.cards}

    @cached_property
    def size(self) -> int:
        """The number of Plant cards in the box."""
        return sum(self.copies.values())

    @cached_property
    def _species_by_spelling(self) -> Mapping[str, Species]:
        return {spelling(text): species for species in self.species.values() for text in (species.id, species.name)}

    @cached_property
    def _characters_by_spelling(self) -> Mapping[str, Character]:
        return {spelling(character.id): character for character in self.characters}

    def find(self, typed: str) -> Species | None:
        """The card with this id or name, however it was typed."""
        return self.species.get(typed) or self._species_by_spelling.get(spelling(typed))

    def find_character(self, typed: str) -> Character | None:
        characters = self._characters_by_spelling
        return characters.get(typed) or characters.get(spelling(typed))

    def no_such_card(self, typed: str) -> str:
        """The end of a sentence about a card that `find` did not find."""
        names = {key: species.name for key, species in self._species_by_spelling.items()}
        return f"the edition has no card {quote(typed)}.{suggestion(typed, names)}"


def edition_to_data(edition: Edition) -> dict[str, Any]:
    data = {
        "title": edition.title,
        "invented": edition.invented,
        "note": edition.note,
        "rules": edition.rules,
        "cards": edition.cards,
        "characters": edition.characters,
    }
    # By way of JSON, so that it equals what a database gives back: lists, not tuples.
    return msgspec.json.decode(msgspec.json.encode(data), type=dict[str, Any])


def edition_from_data(slug: str, data: Mapping[str, Any]) -> Edition:
    """Read back what `edition_to_data` wrote."""
    return Edition(
        slug=slug,
        title=data["title"],
        invented=data["invented"],
        note=data["note"],
        rules=msgspec.convert(data["rules"], Rules),
        cards=msgspec.convert(data["cards"], tuple[Card, ...]),
        characters=msgspec.convert(data["characters"], tuple[Character, ...]),
    )
