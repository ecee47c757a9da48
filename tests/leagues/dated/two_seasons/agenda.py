"""A clock that moves from one thing that someone means to do to the next, over a server that may be off."""

import heapq
from functools import partial
from itertools import count

from leagues.dated.uptime import uptime_beat
from plantleague.worker.drain import sweep
from tests.leagues.dated.passing import kept_up


class Agenda:
    def __init__(self, clock, now, *, after_sweep):
        self.clock, self.now, self._after_sweep = clock, now, after_sweep
        self._waiting, self._turns, self._back_at = [], count(), None

    @property
    def is_down(self):
        return self._back_at is not None

    def at(self, time, deed=lambda: None, *arguments):
        """The sweep runs first. If the server is off then, the deed waits for it."""
        self.offline_at(time, self.when_up, deed, *arguments)

    def offline_at(self, time, deed, *arguments):
        assert time >= self.now
        heapq.heappush(self._waiting, (time, next(self._turns), partial(deed, *arguments)))

    def when_up(self, deed, *arguments):
        if self.is_down:
            self.at(self._back_at, deed, *arguments)
        else:
            deed(*arguments)

    def outage(self, began, ended):
        self.at(began, setattr, self, "_back_at", ended)
        self.at(ended)

    def run(self):
        while self._waiting:
            time, _, deed = heapq.heappop(self._waiting)
            if time > self.now:
                self.move_to(time)
            deed()

    def move_to(self, time):
        self.now = time
        self.clock.move_to(time.timestamp())
        if not self.is_down:
            kept_up()
        elif time < self._back_at:
            return
        else:
            self._back_at = None
            sweep()  # A worker can be back before any server that players reach.
            uptime_beat()
        sweep()
        self._after_sweep()
