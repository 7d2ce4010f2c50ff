"""Rendering documents to bytes.

Each renderer is imported when it is needed, because its libraries are slow to load.
"""

from enum import StrEnum
from importlib import import_module
from typing import Literal, Self

from tourney.language import decimal_mark
from tourney_reports.documents import (
    NO_LETTERHEAD,
    BlankSlips,
    Certificates,
    Heading,
    Letterhead,
    Poster,
    Proclamation,
    Report,
    ScorePapers,
    Table,
    WallSeating,
)

__all__ = [
    "Document",
    "Format",
    "Letterhead",
    "Linked",
    "Report",
    "render",
    "report",
    "unprintable",
]

Document = Report | Proclamation | ScorePapers | BlankSlips | Certificates | Poster | WallSeating
# Each of these modules of tourney_reports has a function with its own name.
_PDF_RENDERERS = {
    Report: "report_pdf",
    Proclamation: "proclamation_pdf",
    ScorePapers: "score_papers_pdf",
    BlankSlips: "slips_pdf",
    Certificates: "certificates_pdf",
    Poster: "poster_pdf",
    WallSeating: "seating_pdf",
}
LinkKind = Literal["player", "match", "player-sum", "team-sum"]


class Format(StrEnum):
    """An output format for a report. TABLE is plain text."""

    TABLE = "table"
    CSV = "csv"
    PDF = "pdf"
    XLSX = "xlsx"


class Linked(str):
    """Text that a page can link to a player (by id) or a match (by short name).

    In a competition it can also lead to the sum behind a player's line, or behind a team's.
    """

    kind: LinkKind
    key: str

    def __new__(cls, text: str, kind: LinkKind, key: str) -> Self:
        linked = super().__new__(cls, text)
        linked.kind, linked.key = kind, key
        return linked


def report(heading: Heading, *tables: Table) -> Report:
    """Build a report in the user's number format, leaving out aside columns that are empty."""
    return Report(heading, tuple(map(_without_empty_asides, tables)), decimal_mark())


def render(
    document: Document, form: Format = Format.PDF, letterhead: Letterhead = NO_LETTERHEAD
) -> bytes:
    """Render a document. `form` applies only to a report: all other documents are PDF."""
    if not isinstance(document, Report) or form is Format.PDF:
        name = _PDF_RENDERERS[type(document)]
        pdf: bytes = getattr(import_module(f"tourney_reports.{name}"), name)(document, letterhead)
        return pdf
    if form is Format.XLSX:
        from tourney_reports.workbook import report_xlsx

        return report_xlsx(document, letterhead)
    from tourney_reports.plain import report_csv, report_text

    return report_csv(document) if form is Format.CSV else report_text(document).encode()


def warm_up() -> None:
    """Load the PDF library and the fonts now, so that the first break does not wait for them."""
    render(Proclamation(Heading("Tourney", "Tourney"), ()))


def _without_empty_asides(table: Table) -> Table:
    kept = [
        index
        for index, column in enumerate(table.columns)
        if not column.aside or any(row[index] for row in table.rows)
    ]
    return table.with_columns(kept)


def unprintable(text: str) -> str:
    """Return the characters of a text that a PDF cannot show, separated by spaces."""
    if text.isascii():
        return ""
    from tourney_reports import typeface

    return " ".join(sorted(typeface.unprintable(text)))
