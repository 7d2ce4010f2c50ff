"""What the hall waits for in the last break: `python -m benchmarks.the_break [PLAYERS]`.

Against the real server, timed in a real browser, from the request to its last byte.
"""

import datetime
import random
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import Request, sync_playwright

from tools.browser import launch
from tools.made_up import found_club, play, seat_match, subtotals_of, type_block
from tools.workstation import Running
from tourney.desk import Desk, matches, registry
from tourney.domain.codes import Stub, code_of
from tourney.domain.scores import Source

_WORK = {
    ("POST", "entry/stub"): "Save a cell",
    ("GET", "entry/stub"): "Open a stub",
    ("GET", "standings/"): "Standings on screen",
    ("GET", "standings/list.pdf"): "Standings as PDF",
    ("GET", "standings/list.xlsx"): "Standings as workbook",
    ("GET", "paper/sheets.pdf"): "All sheets and strips",
}
_REPEATS = 10


def main(players: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Path(folder) / "club.db")
        times = _measure(desk, _keys_of_the_last_break(desk, players))
    print(f"{players} players", f"{'':24}  median  slowest", sep="\n")
    for work in _WORK.values():
        print(f"{work:24}{statistics.median(times[work]):5.0f} ms{max(times[work]):6.0f} ms")


def _keys_of_the_last_break(desk: Desk, players: int) -> list[str]:
    """Plays the first two blocks, and gives what there is to type for each stub of the third."""
    lot = random.Random(1)
    found_club(desk, players, lot)
    seat_match(desk, "m", "Benchmark", datetime.date(2027, 1, 16), registry.everyone(desk))
    record = matches.look(desk, "m")
    _tops, scores = play(record.entrants, lot)
    for block in (1, 2):
        type_block(desk, "m", block, scores)
    figures = subtotals_of(scores, 3)
    return [
        code_of(Stub(cell, 3, source), record.match)
        + "".join(f"\n{figures[place.player]}" for place in places)
        + "\n"
        for source in Source
        for cell, places in record.lineup.cells.items()
    ]


def _measure(desk: Desk, stubs: list[str]) -> dict[str, list[float]]:
    times = defaultdict(list)

    def note(request: Request) -> None:
        path = request.url.partition("/matches/m/")[2].partition("?")[0]
        if work := _WORK.get((request.method, path)):
            times[work].append(request.timing["responseEnd"])

    with Running(desk.path) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.on("requestfinished", note)
        page.goto(server.address + "matches/m/entry/")
        for keys in stubs:
            with page.expect_request_finished(lambda request: request.method == "POST"):
                page.keyboard.type(keys)
        for _method, path in list(_WORK)[2:] * _REPEATS:
            with page.expect_request_finished(lambda request: "/entry/" not in request.url):
                page.evaluate("path => fetch(path).then(it => it.blob())", f"../{path}")
    return times


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 150)
