"""The heartbeat of a process that takes moves. A worker has none: it can be up while no player can reach a table."""

import threading
import time

from leagues.dated.uptime import uptime_beat
from matches.live.heartbeat import BEAT, heartbeat_give
from plantleague.operations.outages import dropped_connection_close
from plantleague.worker.thread import survived


class HeartbeatThread(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="heartbeat", daemon=True)

    def run(self) -> None:
        starting = True
        while True:
            with survived("The heartbeat"):
                dropped_connection_close()
                heartbeat_give(starting=starting)
                starting = False
            with survived("Keeping the uptime"):
                uptime_beat()
            time.sleep(BEAT.total_seconds())
