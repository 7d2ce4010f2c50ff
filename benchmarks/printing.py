"""The standings of 2,000 players as a PDF and as a workbook."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.findings import Finding, medians, within
from benchmarks.halls import hall
from benchmarks.references import documents
from tourney.desk import matches
from tourney.desk.printing.standings import standings_report
from tourney.desk.rendering import Format, render
from tourney.desk.results import lists


def measure(folder: Path) -> Iterator[Finding]:
    """Tourney starts from the standings, and the references from its finished rows."""
    listing = lists.current(matches.crosscheck(hall(folder / "club.db", 2000, 3).desk, "m"))
    table = standings_report(listing).tables[0]

    def ours(form: Format) -> bytes:
        return render(standings_report(listing), form)

    for work, form, reference, name, goal in (
        ("PDF", Format.PDF, documents.pdf, "canvas", 1.5),
        ("workbook", Format.XLSX, documents.workbook, "write-only", 2),
    ):
        own, theirs = medians([partial(ours, form), partial(reference, table)], runs=9)
        yield within(f"Standings {work}, 2,000 players", own, theirs, name, goal)
