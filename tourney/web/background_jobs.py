"""The workstation's chores, on a thread of their own so that the hall never waits for them."""

import queue
import threading
import time
from contextlib import suppress
from typing import Self

from tourney import error_log
from tourney.desk import Desk
from tourney.desk.core.snapshotter import Occasion
from tourney.desk.rendering import warm_up
from tourney.refusal import Refusal
from tourney.web.hall.state import Hall

SNAPSHOT_EVERY = 180.0  # seconds, while anything changes
_ROUND = 3.0
_HEAD_START = 0.2  # for the PDF that the hall is waiting for


class BackgroundJobs:
    def __init__(self, desk: Desk, hall: Hall) -> None:
        self._desk, self._hall = desk, hall
        self._wanted: queue.SimpleQueue[Occasion | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._kept_at, self._kept = time.monotonic(), desk.version()

    def __enter__(self) -> Self:
        self._desk.snapshotter.take_soon = self._wanted.put
        self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._desk.snapshotter.take_soon = self._desk.snapshotter.take
        self._wanted.put(None)
        self._thread.join()

    def _work(self) -> None:
        warm_up()
        is_last_round = False
        while not is_last_round:
            occasion = None
            with suppress(queue.Empty):
                occasion = self._wanted.get(timeout=min(_ROUND, SNAPSHOT_EVERY))
                is_last_round = occasion is None
            if occasion is Occasion.ANNOUNCEMENT:
                time.sleep(_HEAD_START)
            try:
                self._hall.refresh()
                self._snapshot(occasion, is_last_round)
            except Refusal:
                continue  # trouble with the file, which every page is showing
            except Exception as error:
                error_log.log_error(error, "the chores", self._desk.path)

    def _snapshot(self, occasion: Occasion | None, is_last_round: bool) -> None:
        if not (occasion or is_last_round or time.monotonic() > self._kept_at + SNAPSHOT_EVERY):
            return
        version, snapshotter = self._desk.version(), self._desk.snapshotter
        if occasion or version != self._kept or snapshotter.warnings:
            snapshotter.take(occasion or Occasion.ENTRY)
        self._kept_at, self._kept = time.monotonic(), version
