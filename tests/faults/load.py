"""Several clients that play at once, each with a few matches on the go."""

import math
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle

from tests.faults.clients import Client
from tests.faults.stories import wagered_match
from tests.faults.tables import garden_match, live_match
from tests.support.processes import wait_until

CLIENTS = 4
MATCHES_AT_ONCE = 2
LIVE_CLIENTS = 2
"""Each of these also has a live table on the go."""
MOST_SECONDS = 300


class Load:
    def __init__(self, addresses, records, chance):
        self.records, self._logs_wanted = records, 0
        self._finishing, self._abandoned = threading.Event(), threading.Event()
        self._addresses, self._chance = addresses, chance
        self.clients = [self.new_client() for _ in range(CLIENTS)]

    def new_client(self):
        return Client(self._addresses, self.records.tokens, random.Random(self._chance.random()), self._abandoned)

    @contextmanager
    def running(self):
        """Leaving it waits until every match that was begun has been played out."""
        with ThreadPoolExecutor(CLIENTS) as pool:
            self._threads = [pool.submit(self._play, client) for client in self.clients]
            try:
                yield self
                self._finishing.set()
                self._wait(lambda: all(thread.done() for thread in self._threads))
            finally:
                self._abandoned.set()

    def troubles(self):
        return Counter(trouble for client in self.clients for trouble in list(client.troubles))

    def wait_for_logs(self, count):
        """More are answered 202, even if none gets its verdict."""
        self._logs_wanted = len(self.records.logs) + count
        self._wait(lambda: len(self.records.logs) >= self._logs_wanted)

    def wait_for_a_move(self):
        earlier = len(self.records.answers)
        self._wait(lambda: len(self.records.answers) > earlier)

    def wait_for_trouble(self, trouble):
        """The clients keep starting matches: if the drain met it first, they would only be waiting for verdicts."""
        self._logs_wanted = math.inf
        self._wait(lambda: self.troubles()[trouble] >= CLIENTS)
        self._logs_wanted = 0

    def _wait(self, condition):
        def met():
            found = condition()
            for thread in self._threads:
                if thread.done():
                    thread.result()
            return found

        wait_until(met)

    def _play(self, client):
        stories, tables, deadline, over = [], [], time.monotonic() + MOST_SECONDS, object()
        games = cycle((live_match, garden_match))
        with closing(client.http):
            while (stories or tables or not self._finishing.is_set()) and not self._abandoned.is_set():
                assert time.monotonic() < deadline
                has_room = len(stories) < MATCHES_AT_ONCE or len(self.records.logs) < self._logs_wanted
                if has_room and not self._finishing.is_set():
                    stories.append(wagered_match(client, self.records, client.chance))
                else:
                    time.sleep(0.1)
                if client in self.clients[:LIVE_CLIENTS] and not (tables or self._finishing.is_set()):
                    tables.append(next(games)(client, self.records, client.chance))
                tables = [table for table in tables if next(table, over) is not over]
                stories = [story for story in stories if next(story, over) is not over]
