"""Recording a match on the scorekeeper, as a thumb would."""

from playwright.sync_api import expect

from engine.plantalea.edition import CATEGORIES
from tests.support.processes import wait_until


def box_of(element):
    """Playwright finds an element and measures it in two steps, and gives None if a redraw comes between them."""
    return wait_until(element.bounding_box, seconds=20)


class Thumb:
    """Counts its taps. One that needs a scroll first counts twice."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, target):
        button = self.page.get_by_role("button", name=target).first if isinstance(target, str) else target
        box = box_of(button)
        self.taps += 1 + (box["y"] < 0 or box["y"] + box["height"] > self.page.viewport_size["height"])
        button.tap()

    def plant(self, number):
        self.tap(self.page.locator(f'[data-number="{int(number)}"]'))

    def matchups(self, lineups, slots=range(5), actions=(), won_by=None):
        """Categories go in printed order. `actions` is (slot, whose button, card) triples.

        `won_by` is the answer where a card is blank.
        """
        for slot in slots:
            if slot < 4:
                self.tap(CATEGORIES[slot].capitalize())
            for lineup in lineups:
                self.plant(lineup[slot])
            if won_by:
                self.tap(self.page.get_by_role("button", name=won_by, exact=True))
            for _, whose, card in (each for each in actions if each[0] == slot):
                self.tap(f"{whose}'s Action")
                self.tap(card)

    def finish(self):
        self.tap("End the round")
        self.tap("Send the log")


def never_says(page, text):
    expect(page.get_by_text(text)).to_have_count(0, timeout=20_000)


def says(page, text):
    expect(page.get_by_text(text).first).to_be_visible(timeout=20_000)
