"""A game in words, to one of its viewers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.plantopia import Card, Edition
from engine.plantopia.cards import TREEVOLVED_TO_END, Weather
from engine.plantopia.live.view_types import Deed, GainView, Grown, PlantopiaView, RoundView
from engine.wording import counted, listed
from plantleague.web.games.plantopia_table.faces import cards_in_words, weather_in_words
from plantleague.web.games.tables import Finish

_AWAITED = {
    "characters": "to pick a character",
    "mulligan": "to keep or redraw",
    "planting": "to finish planting",
    "weather": "to choose Weather",
    "bonus": "to decide on Bonus Weather",
}


class RoundTold(NamedTuple):
    number: int
    lines: list[str]


def sky_of(round_: RoundView) -> tuple[Weather, ...]:
    """The shared Weather cards that have been shown."""
    return (*round_.face_up, *round_.face_down, *round_.played.values())


@dataclass(frozen=True)
class Teller:
    view: PlantopiaView
    edition: Edition
    names: Mapping[str, str]

    def card(self, card: str) -> Card:
        return self.edition.species[card].card

    def who(self, player: str, you: str = "you") -> str:
        return you if player == self.view.you else self.names[player]

    def all_of(self, players: Iterable[str]) -> str:
        return listed([self.who(player) for player in players])

    def opening(self, players: Iterable[str]) -> str:
        """To start a sentence with. A name keeps its own spelling."""
        return listed([self.who(player, "you" if place else "You") for place, player in enumerate(players)])

    def waiting(self) -> str:
        """The heading for someone who is asked nothing."""
        view = self.view
        others = [player for player in view.waiting_for if player != view.you]
        if not others or view.stage not in _AWAITED:
            return f"Round {view.round}"
        awaited = "everyone" if len(others) == len(view.players) else self.all_of(others)
        return f"Waiting for {awaited} {_AWAITED[view.stage]}"

    def answered(self) -> str:
        """What the viewer has done, while others have not."""
        view, own = self.view, self.view.own
        if own is None:
            return ""
        if view.you in view.conceded:
            return "You have conceded. Your garden is played plainly while the others finish."
        if own.awaits_reshuffle:
            return "The deck has run out. Your draw follows once the others have chosen what to keep."
        if view.stage == "planting" and own.deeds:
            but = ", but for Bonus Weather, which shows at once" * any(deed.gains for deed in own.deeds)
            return f"{self.deeds(own.deeds)} The others see it once everyone is done{but}."
        if view.stage == "weather" and own.weather:
            return f"You chose {own.weather}. It is turned over once everyone has chosen."
        if view.stage == "bonus" and own.bonus is not None:
            return (
                f"You are adding {weather_in_words(own.bonus)}." if own.bonus else "You are keeping your Bonus Weather."
            )
        return ""

    def losses(self) -> str:
        losses = self.view.own.losses if self.view.own else ()
        taken = {loss.taker: [each.weather for each in losses if each.taker == loss.taker] for loss in losses}
        return " ".join(f"{self.who(taker)} took your Bonus {listed(cards)}." for taker, cards in taken.items())

    def news(self) -> str:
        view = self.view
        if view.now and view.now.played:
            return f"The weather is {weather_in_words(sky_of(view.now))}."
        if view.now and view.now.deeds:
            return self.deeds(view.now.deeds)
        if view.earlier:
            return " ".join(self._weather(view.earlier[-1]))
        return f"{self.opening(view.mulligans)} drew a new hand." if view.mulligans else ""

    def history(self) -> list[RoundTold]:
        """The latest first."""
        rounds = {each.number: each for each in (*self.view.earlier, self.view.now) if each and each.deeds}
        return [
            RoundTold(number, [*(self.deeds([deed]) for deed in each.deeds), *self._weather(each)])
            for number, each in reversed(rounds.items())
        ]

    def deeds(self, deeds: Iterable[Deed]) -> str:
        return " ".join(f"{self.who(deed.player, 'You')} {listed(list(self._parts(deed)))}." for deed in deeds)

    def briefly(self, deeds: Sequence[Deed]) -> str:
        """One player's, for a line under their name."""
        planted = [self.card(deed.card).name for deed in deeds if deed.card]
        grown = [self.card(each.card).name for deed in deeds if deed.action == "grow" for each in deed.grown]
        parts = [f"{verb} {listed(names)}" for verb, names in (("planted", planted), ("grew", grown)) if names]
        return ", ".join(parts + ["drew cards"] * any(deed.action == "draw" for deed in deeds))

    def growth(self, grown: Iterable[Grown]) -> str:
        alike = Counter(f"{self.card(each.card).name} to level {each.now}" for each in grown)
        return listed([words if count == 1 else f"{words} ({count} of them)" for words, count in alike.items()])

    def finish(self) -> Finish | None:
        view, ending = self.view, self.view.ending
        if ending is None:
            return None
        scores = {player: garden["score"] for player, garden in ending.count.items()}
        best = scores[ending.winners[0]]
        sentences = [self._why_over(ending.reason)]
        if ending.reason != "concession":
            level = [player for player in scores if scores[player] == best and player not in view.conceded]
            how = ", on the tie-break" if len(level) > len(ending.winners) else ""
            sentences.append(f"The winning garden scored {counted(best, 'point')}{how}.")
            if view.conceded:
                sentences.append(f"{self.opening(view.conceded)} conceded.")
            if view.you and view.you not in (*ending.winners, *view.conceded):
                sentences.append(f"You scored {scores[view.you]}.")
        return Finish(ending.winners, " ".join(sentences), None)

    def _why_over(self, reason: str) -> str:
        view = self.view
        if reason == "concession":
            return f"{self.opening(view.conceded)} conceded."
        if reason == "treevolved":
            enders = [player for player, garden in view.gardens.items() if garden.treevolved >= TREEVOLVED_TO_END]
            return f"{self.opening(enders)} reached {TREEVOLVED_TO_END} Treevolved plants."
        return "Time was called." if reason == "time" else "The game reached its limit of rounds."

    def _parts(self, deed: Deed) -> Iterator[str]:
        if deed.card:
            replaced = f" in place of {self.card(deed.replaced).name}" if deed.replaced else ""
            yield f"planted {self.card(deed.card).name}{replaced}"
        elif deed.action == "power":
            yield f"paid {cards_in_words(deed.paid)} for another action"
        if deed.grown:
            paying = f"paid {cards_in_words(deed.paid)} to grow" if deed.action == "grow" else "grew"
            yield f"{paying} {self.growth(deed.grown)}"
        if deed.gains:
            yield f"took {listed([self.gain(gain) for gain in deed.gains])}"
        if deed.action == "draw":
            yield f"drew, keeping {cards_in_words(deed.kept)}" if deed.kept else "found no card left to draw"
        elif deed.kept:
            yield f"got {counted(deed.kept, 'new card')}"

    def gain(self, gain: GainView) -> str:
        return f"a Bonus {gain.weather}" + (f" from {self.who(gain.giver)}" if gain.giver else "")

    def _weather(self, round_: RoundView) -> Iterator[str]:
        if not round_.played:
            return
        choices = listed([f"{self.who(player)} chose {weather}" for player, weather in round_.played.items()])
        yield f"The weather was {weather_in_words(sky_of(round_))}: {choices}."
        for player in self.view.players:
            parts = []
            if bonus := round_.bonus.get(player):
                parts.append(f"added {weather_in_words(bonus)}")
            if grown := round_.grown.get(player):
                parts.append(f"grew {self.growth(grown)}")
            if parts:
                yield f"{self.who(player, 'You')} {', and '.join(parts)}."
