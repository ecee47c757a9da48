"""Plantalea as the service sees every game."""

from collections.abc import Mapping

from engine.collecting import Collecting
from engine.decoding import malformed
from engine.game import FullGame
from engine.plantalea import comparison, cycle, doubts, edition, edition_table, log, slips, story, terms, verdict
from engine.plantalea.edition import Edition
from engine.plantalea.log import PlantaleaLog
from engine.plantalea.sample import SAMPLE


class Plantalea:
    name = "plantalea"
    title = "Plantalea"
    rules_version = 1
    seats = range(2, 3)
    series_lengths: tuple[int, ...] = log.SERIES_LENGTHS
    most_points: int | None = None
    takes_turns = True
    collectible = True
    collecting: Collecting | None = cycle.PlantaleaCollecting()
    default_format = "swiss"
    default_scoring = "standard"
    default_edition = SAMPLE.slug
    editions: Mapping[str, Edition] = {SAMPLE.slug: SAMPLE}
    edition_columns = edition_table.COLUMNS
    log_type = PlantaleaLog
    verdict_type: type = verdict.PlantaleaVerdict

    edition_from_rows = staticmethod(edition_table.edition_from_rows)
    edition_to_data = staticmethod(edition.edition_to_data)
    edition_from_data = staticmethod(edition.edition_from_data)
    blank_cards = staticmethod(edition.blank_cards)
    check_terms = staticmethod(terms.check_terms)
    check_bans = staticmethod(terms.check_bans)
    barred_cards = staticmethod(terms.barred_cards)
    read_log = staticmethod(log.read_log)
    played_at = staticmethod(log.played_at)
    cards_named = staticmethod(log.cards_named)
    shows_play = staticmethod(log.shows_play)
    bind = staticmethod(terms.bind)
    judge = staticmethod(verdict.judge)
    doubt = staticmethod(doubts.doubt)
    judge_slip = staticmethod(slips.judge_slip)
    first_difference = staticmethod(comparison.first_difference)
    tell = staticmethod(story.tell)

    def moves(self, log: PlantaleaLog, edition: Edition) -> bytes:
        return comparison.moves(log)

    def edition_from_json(self, slug: str, text: str) -> Edition:
        raise malformed("An edition of Plantalea is a table, not JSON.")

    def edition_named(self, log: PlantaleaLog) -> str:
        return log.edition or self.default_edition


PLANTALEA: FullGame[PlantaleaLog, Edition] = Plantalea()
