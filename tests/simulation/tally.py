"""Saying what a run did."""

from itertools import groupby


def tally_lines(tally):
    for kind, entries in groupby(sorted(tally.items()), key=lambda entry: entry[0][0]):
        yield f"{kind:22} " + ", ".join(f"{outcome} {count}" for (_, outcome), count in entries)
