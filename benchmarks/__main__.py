"""`make bench`, or `make bench ARGS=replay` for one. Each compares figures from a single run."""

import os
import platform
import subprocess
import sys
from importlib import import_module

LIVE = ("live_pages", "room", "live_play", "live_plantopia", "taps")
NAMES = (
    "replay",
    "pairing",
    "seating",
    "ranked",
    "history",
    "shortcuts",
    "card_lists",
    "availability",
    *LIVE,
    "computer",
    "review",
    "lineups",
    "statistics",
    "dated_rounds",
    "big_jobs",
)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {', '.join(sorted(unknown))}. Choose from {', '.join(NAMES)}.")
    if len(names) == 1:
        package = "benchmarks.live" if names[0] in LIVE else "benchmarks"
        print("\n  ".join(import_module(f"{package}.{names[0]}").measure()), flush=True)
        return
    print(f"Python {platform.python_version()} on {os.cpu_count()} {platform.machine()} cores", flush=True)
    # A process each, so that none inherits another's database or warm caches.
    for name in names or NAMES:
        subprocess.run([sys.executable, "-m", "benchmarks", name], check=True)


main(sys.argv[1:])
