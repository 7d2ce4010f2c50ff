"""The last break of 150 players: the keys that it takes, and the wait for its standings."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.findings import TOURNEY, Finding, command, faster, medians
from benchmarks.halls import Hall, hall
from benchmarks.references import calc
from tools.browser import launch
from tools.client import Client
from tools.workstation import Running
from tourney.desk import registry

_PLAYERS = 150
_RUNS = 9
_COUNT_KEYS = "window.keys = 0; addEventListener('keydown', () => window.keys++, true)"


def measure(folder: Path) -> Iterator[Finding]:
    day = hall(folder / "club.db", _PLAYERS, blocks=2)
    with Running(day.desk.path) as server:
        keys = _typing(server, day)
        waits = _waits(server, day)
    standings = ("standings", "m", "--back-to-front", "-o", folder / "standings.pdf")
    spreadsheet = calc.exporting(folder, registry.everyone(day.desk), day.scores)
    cold, theirs = medians(
        [command(*TOURNEY, "--db", day.desk.path, *standings), spreadsheet], _RUNS
    )
    work = f"Last save to standings PDF, {_PLAYERS} players"
    yield faster(work, statistics.median(waits), theirs, "Calc", 20)
    yield faster("The same, the first time after a start", waits[0], theirs, "Calc", 20)
    yield faster("That PDF from a cold command line", cold, theirs, "Calc", 3)
    yield keys


def _typing(server: Running, day: Hall) -> Finding:
    stubs = day.stubs(3)
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.add_init_script(_COUNT_KEYS)
        page.goto(server.address + "matches/m/entry/")
        for code, scores in stubs.items():
            with page.expect_request_finished(lambda request: request.method == "POST"):
                page.keyboard.type("".join(f"{it}\n" for it in (code, *scores.values())))
        expect(page.locator("#tray li .mark:not(.agreed)")).to_have_count(0)
        keys = page.evaluate("window.keys")
    digits = sum(len(str(it)) for code, scores in stubs.items() for it in (code, *scores.values()))
    work, ratio = f"Keys for both papers of a break, {_PLAYERS} players", keys / digits
    return Finding(work, str(keys), f"digits: {digits}", f"{ratio:.2f}×", "≤ 1.5×", ratio <= 1.5)


def _waits(server: Running, day: Hall) -> list[float]:
    """Each time another score, so that a new list is announced. An open page keeps renewing."""
    client, (code, scores) = Client(server.address), day.stubs(3).popitem()
    waits = []
    for run in range(1, _RUNS + 1):
        client.request("matches/m/entry/pulse")
        form = client.open("m", code)
        token = {"csrf_token": form.fields["csrf_token"]}
        start = time.perf_counter()
        saved = client.save("m", form, {player: it + run for player, it in scores.items()})
        client.request("matches/m/entry/pulse")
        pdf = client.request("matches/m/standings/", token)
        waits.append(time.perf_counter() - start)
        assert saved["outcome"] == "saved"
        assert pdf.startswith(b"%PDF")
        time.sleep(0.5)  # for the snapshot of this list
    return waits
