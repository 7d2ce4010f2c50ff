"""The drill in which a whole hall of cells hands in by phone at the same moment."""

import statistics
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path

from benchmarks.findings import DrillResult
from benchmarks.halls import hall
from tools.client import Client
from tools.made_up import subtotals_of
from tools.phone import Phone
from tools.workstation import WorkstationProcess
from tourney.desk import matches
from tourney.desk.hall.phones import open_block
from tourney.domain.record.scores import Figure

_PULSE_SECONDS = 2


def phones(folder: Path, cells: int) -> DrillResult:
    """Have every cell join at once and hand in at once, while the secretary watches the in-tray.

    Each phone then sends its sheet again, as it would if the first answer had been lost.
    """
    day = hall(folder / "club.db", 3 * cells, blocks=0)
    secret_of = day.allow_phones()
    open_block(day.desk, "m", 1)
    true = {player: figure.points for player, figure in subtotals_of(day.scores, 1).items()}
    all_have_typed, is_over = threading.Barrier(cells), threading.Event()

    def head(cell: int) -> tuple[float, float] | None:
        """Return when the cell pressed its button and when it had an answer, if all went well."""
        with (
            suppress(OSError, HTTPException, ValueError, threading.BrokenBarrierError),
            closing(Phone(server.hall_address, secret_of(cell))) as phone,
        ):
            form = phone.form()
            all_have_typed.wait(120)
            start, first = time.perf_counter(), phone.hand_in(form, true)
            end, again = time.perf_counter(), phone.hand_in(form, true)
            if first["outcome"] == again["outcome"] == "saved":
                return start, end
        return None

    def watch() -> None:
        secretary = Client(server.address)
        while not is_over.wait(_PULSE_SECONDS):
            secretary.request("matches/m/entry/pulse")

    with (
        WorkstationProcess(day.desk.path, lan=True) as server,
        ThreadPoolExecutor(cells + 1) as pool,
    ):
        tray = pool.submit(watch)
        try:
            spans = [span for span in pool.map(head, range(1, cells + 1)) if span]
        finally:
            is_over.set()
        tray.result()

    readings = matches.record(day.desk, "m").readings
    times_stored = Counter(reading.player for reading in readings)
    waits = [end - start for start, end in spans] or [0]
    return DrillResult(
        f"{len(spans)} of {cells} cells handed in by phone at the same moment; a cell waited "
        f"{statistics.median(waits):.1f} s (median), {max(waits):.1f} s at worst",
        {
            "errors": cells - len(spans),
            "lost": len(true.keys() - times_stored.keys()),
            "doubled": sum(count > 1 for count in times_stored.values()),
            "wrong": sum(r.written_score.subtotal != Figure(true[r.player]) for r in readings),
        },
    )
