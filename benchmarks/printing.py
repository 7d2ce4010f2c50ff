"""The standings of 2,000 players as a PDF and as a workbook."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.findings import Finding, medians, within
from benchmarks.halls import hall
from benchmarks.references import documents
from tourney.desk import matches, results
from tourney.desk.printing.output import Format, render
from tourney.desk.printing.standings import standings_report


def measure(folder: Path) -> Iterator[Finding]:
    """Tourney starts from the standings, and the references from its finished rows."""
    bulletin = results.current(matches.crosscheck(hall(folder / "club.db", 2000, 3).desk, "m"))
    table = standings_report(bulletin).tables[0]

    def ours(form: Format) -> bytes:
        return render(standings_report(bulletin), form)

    for work, form, reference, name in (
        ("PDF", Format.PDF, documents.pdf, "canvas"),
        ("workbook", Format.XLSX, documents.workbook, "write-only"),
    ):
        own, theirs = medians([partial(ours, form), partial(reference, table)], runs=9)
        yield within(f"Standings {work}, 2,000 players", own, theirs, name, 1.5)
