"""`make screenshots` draws the manual's pictures. With a folder as ARGS, it draws every page into that instead."""

import base64
import re
import sys
import tempfile
from pathlib import Path

from tests.browser.tour import tour
from tests.support.browsers import LAPTOP, PHONE, chromium, origin_of
from tests.support.processes import ROOT, clean_environment, serving

# A stop of the tour, its picture's name, and the element that the picture starts at.
IN_MANUAL = {
    ("laptop", "tv"): ("tv", "body"),
    ("laptop", "staff /events/_/desk/"): ("desk", "body"),
    ("laptop", "ruling without a reason"): ("ruling", "h1"),
    ("laptop", "player /collections/_/"): ("binder", "nav.switch"),
    ("phone", "player /"): ("front-page", "body"),
    ("phone", "scorer reveal"): ("scorekeeper", "body"),
}
AT_THE_TABLES = {
    "table": ("live line-up", "live matchup", "live ending"),
    "gardens": ("live planting", "live weather", "live final count"),
}
"""A picture's name, and the phone's stops that make it together."""


def side_by_side(browser, pictures, path):
    page = browser.new_page()
    images = "".join(
        f'<img style="border-radius: 22px" src="data:image/png;base64,{base64.b64encode(each).decode()}">'
        for each in pictures
    )
    page.set_content(f'<div style="display: inline-flex; gap: 20px">{images}</div>')
    page.locator("div").screenshot(path=path, omit_background=True)


def main(folder):
    with (
        tempfile.TemporaryDirectory() as data,
        serving("--demo", environment=clean_environment(data)) as address,
        chromium() as browser,
    ):
        at_tables = {}
        for kind, options in (("laptop", LAPTOP), ("phone", PHONE | {"color_scheme": "dark"})):
            page = browser.new_context(base_url=origin_of(address), **options).new_page()
            for number, name in enumerate(tour(page)):
                if folder:
                    page.screenshot(
                        path=Path(folder) / f"{kind}-{number:02}-{re.sub(r'[^a-z]+', '-', name)}.png", full_page=True
                    )
                elif kind == "phone" and any(name in stops for stops in AT_THE_TABLES.values()):
                    at_tables[name] = page.screenshot(animations="disabled")
                elif (kind, name) in IN_MANUAL:
                    picture, top = IN_MANUAL[kind, name]
                    page.locator(top).evaluate("top => scrollBy(0, top.getBoundingClientRect().top - 12)")
                    page.screenshot(path=ROOT / "docs" / "images" / f"{picture}.png", animations="disabled")
        if not folder:
            for picture, stops in AT_THE_TABLES.items():
                side_by_side(browser, [at_tables[stop] for stop in stops], ROOT / "docs" / "images" / f"{picture}.png")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else None)
