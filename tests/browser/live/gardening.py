"""Playing at Plantopia's table, as a thumb would."""

from collections import Counter

import msgspec
from playwright.sync_api import expect

from engine.live import Prompt
from engine.plantopia import CLASSIC
from engine.plantopia.live.advice import advise
from engine.plantopia.live.view_types import PlantopiaView
from tests.browser.live.tables import Seat


def advised(state):
    view, prompt = msgspec.convert(state["view"], PlantopiaView), msgspec.convert(state["prompt"], Prompt)
    return list(advise(view, prompt, CLASSIC).choices)


class Gardener(Seat):
    def __init__(self, seat):
        super().__init__(seat.page)
        self.picked = self.page.locator('.pick[aria-pressed="true"]')

    def question(self, prompt):
        return self.page.locator(f'#answers:not([inert]) #question[data-key="{prompt["id"]}"]')

    def give(self, prompt, choices):
        """Tap this answer in, and wait until the server has it."""
        question = self.question(prompt)
        wanted = int(question.get_attribute("data-wanted"))
        if question.get_attribute("data-discarding") is not None:
            choices = list((Counter(prompt["options"]) - Counter(choices)).elements())
        sent = False
        for part in [choices] if wanted == 1 else [[choice] for choice in choices]:
            pick = question.locator(f"[data-choices='{msgspec.json.encode(part).decode()}'][aria-pressed=false]").first
            if pick.count():
                sent = pick.evaluate("pick => pick.matches('[data-leads-on], [data-one-tap] .pick')")
                self.tap(pick)
        if not sent:
            self.tap(question.locator("#confirm"))
        expect(self.page.locator(f'#question[data-key="{prompt["id"]}"]')).to_have_count(0, timeout=20_000)
