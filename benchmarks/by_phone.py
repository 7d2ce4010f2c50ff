"""The benchmark of a break in which every cell hands in by phone: the keys at the desk.

The desk's browser counts them, after all cells have handed in over HTTP. The clerk types only the
strips.
"""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.findings import Finding
from benchmarks.halls import hall
from tools.browser import launch
from tools.made_up import subtotals_of
from tools.phone import Phone
from tools.workstation import WorkstationProcess
from tourney.desk import matches

_PLAYERS = 150
# A click counts as a key. The count is kept in the tab's storage, because a page may follow.
_COUNT = """for (const kind of ["keydown", "mousedown"])
    addEventListener(kind, () => sessionStorage.keys = +(sessionStorage.keys ?? 0) + 1, true)"""


def measure(folder: Path) -> Iterator[Finding]:
    day = hall(folder / "club.db", _PLAYERS, blocks=2)
    secret_of, stubs = day.allow_phones(), day.stubs(3)
    true = {player: figure.points for player, figure in subtotals_of(day.scores, 3).items()}
    cells = matches.outline(day.desk, "m").lineup.cells

    with WorkstationProcess(day.desk.path, lan=True) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.add_init_script(_COUNT)
        page.goto(server.address + "matches/m/entry/")
        with page.expect_navigation():
            page.locator("#tray .phones button").click()
        for cell in cells:
            with closing(Phone(server.hall_address, secret_of(cell))) as phone:
                phone.hand_in(phone.form(), true)
        expect(page.locator("#tray li .mark.single")).to_have_count(len(cells))
        provisional = _print_the_list(page)

        for code, scores in [*stubs.items()][len(cells) :]:
            with page.expect_request_finished(lambda request: request.method == "POST"):
                page.keyboard.type("".join(f"{number}\n" for number in (code, *scores.values())))
        expect(page.locator("#tray li .mark:not(.agreed)")).to_have_count(0)
        checked = _print_the_list(page)

    first, second = (one.standings for one in matches.outline(day.desk, "m").announcements)
    totals = {player: sum(turns) for player, turns in day.scores.items()}
    assert (first.provisional, second.provisional) == (True, False)
    assert all({row.player: row.total for row in one.rows} == totals for one in (first, second))

    digits = sum(len(f"{n}") for code, scores in stubs.items() for n in (code, *scores.values()))
    work, ratio = f"Keys before the provisional list, {_PLAYERS} players by phone", checked / digits
    yield Finding(work, str(provisional), "", str(provisional), "≤ 3", provisional <= 3)
    work, reference = "The same, before the checked list", f"digits of both papers: {digits}"
    yield Finding(work, str(checked), reference, f"{ratio:.2f}×", "≤ 0.75×", ratio <= 0.75)


def _print_the_list(page: Page) -> int:
    """Print the standings from the entry screen, and return the number of keys so far."""
    page.keyboard.press("NumpadMultiply")
    expect(page.locator("#notes a[href*='list.pdf']")).to_be_visible()
    return int(page.evaluate("sessionStorage.keys"))
