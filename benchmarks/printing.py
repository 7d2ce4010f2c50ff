"""The benchmark of writing the standings of 2,000 players as a PDF and as a workbook.

Tourney starts from the standings, and the references get its finished rows. The workbook's
reference formats nothing, and openpyxl takes a slower path for a cell that has a format.
"""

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
    """Time both formats. Tourney starts from the standings, the references from finished rows."""
    listing = lists.current(matches.crosscheck(hall(folder / "club.db", 2000, 3).desk, "m"))
    table = standings_report(listing).tables[0]

    def ours(file_format: Format) -> bytes:
        return render(standings_report(listing), file_format)

    for work, file_format, reference, name, goal in (
        ("PDF", Format.PDF, documents.pdf, "canvas", 1.5),
        ("workbook", Format.XLSX, documents.workbook, "write-only", 2),
    ):
        our_time, their_time = medians(
            [partial(ours, file_format), partial(reference, table)], runs=9
        )
        yield within(f"Standings {work}, 2,000 players", our_time, their_time, name, goal)
