"""Plantopia as the service sees every game."""

from collections.abc import Mapping, Sequence

from engine.collecting import Collecting
from engine.decoding import malformed
from engine.doubts import Doubt
from engine.faults import Fault
from engine.game import FullGame
from engine.plantopia import comparison, edition, edition_file, log, slips, story, terms, verdict
from engine.plantopia.edition import Edition
from engine.plantopia.log import PlantopiaLog
from engine.plantopia.shipped import CLASSIC, PRINTING_2024
from engine.wording import broken, listed, quote


class Plantopia:
    name = "plantopia"
    title = "Plantopia"
    rules_version = 1
    seats = log.SEATS
    series_lengths: tuple[int, ...] = (1,)
    most_points: int | None = slips.MAX_POINTS
    takes_turns = False
    collectible = False
    collecting: Collecting | None = None
    default_format = "tables"
    default_scoring = "places"
    default_edition = CLASSIC.slug
    editions: Mapping[str, Edition] = {CLASSIC.slug: CLASSIC, PRINTING_2024.slug: PRINTING_2024}
    edition_columns: tuple[str, ...] = ()
    log_type = PlantopiaLog
    verdict_type: type = verdict.PlantopiaVerdict

    edition_from_json = staticmethod(edition_file.edition_from_json)
    edition_to_data = staticmethod(edition.edition_to_data)
    edition_from_data = staticmethod(edition.edition_from_data)
    check_terms = staticmethod(terms.check_terms)
    check_bans = staticmethod(terms.check_bans)
    barred_cards = staticmethod(terms.barred_cards)
    read_log = staticmethod(log.read_log)
    played_at = staticmethod(log.played_at)
    cards_named = staticmethod(log.cards_named)
    shows_play = staticmethod(log.shows_play)
    bind = staticmethod(terms.bind)
    judge = staticmethod(verdict.judge)
    judge_slip = staticmethod(slips.judge_slip)
    moves = staticmethod(comparison.moves)
    first_difference = staticmethod(comparison.first_difference)
    tell = staticmethod(story.tell)

    def edition_from_rows(self, slug: str, rows: Sequence[tuple[int, Mapping[str, str]]]) -> Edition:
        raise broken(edition_file.CODE, "An edition of Plantopia is a JSON file, not a table.")

    def blank_cards(self, edition: Edition) -> list[str]:
        return []

    def doubt(self, log: PlantopiaLog, fault: Fault) -> Doubt | None:
        return None

    def edition_named(self, log: PlantopiaLog) -> str:
        """This is asked only where no match or file gives the cards, so an edition that is not shipped is unknown."""
        slug = log.edition or self.default_edition
        if slug not in self.editions:
            shipped = listed([quote(shipped) for shipped in self.editions], "or")
            raise malformed(f'"edition" must be {shipped}, not {quote(slug)}, unless its file is given too.', "edition")
        return slug


PLANTOPIA: FullGame[PlantopiaLog, Edition] = Plantopia()
