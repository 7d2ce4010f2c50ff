"""Reading the evenings in a club's workbooks, which have a column or a worksheet for each."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tourney.desk.imports.closed_matches import NAMESPACE
from tourney.desk.imports.import_report import FoundTable, ImportReport
from tourney.desk.imports.result_tables import ask_about_places, ask_if_running, read_final_result
from tourney.desk.imports.table_imports import read_found
from tourney.domain.dates import date_in
from tourney.domain.players.directory import Directory
from tourney.domain.record.old_results import OldResult
from tourney.domain.text import clean
from tourney.exchange.lists import captions
from tourney.exchange.lists.captions import Caption
from tourney.exchange.lists.season_list import SEASON_LIST, listed_evenings
from tourney.exchange.tables.choices import ColumnChoices, fingerprint
from tourney.exchange.tables.headers import Header, find_headers, require_chosen_columns
from tourney.exchange.tables.parts import parts_of
from tourney.exchange.tables.table import ImportTable
from tourney.exchange.tables.titles import Field
from tourney.exchange.upload import Upload
from tourney.language import _, enumeration


@dataclass(frozen=True)
class Worksheet:
    """A table with results, in one of the files. `is_alone` says that the file has no other."""

    file: str
    found: FoundTable
    table: ImportTable
    is_alone: bool

    @property
    def id(self) -> str:
        return self.table.header.id

    @property
    def has_columns(self) -> bool:
        """Whether each evening is a column here, so that this is a whole season's table."""
        return self.table.header.has(Field.EVENING)

    def id_for(self, row: str) -> str:
        """Return an id for the player in a row, which is the same in the preview and after it."""
        return str(uuid.uuid5(NAMESPACE, f"{self.id} {row}"))


@dataclass(frozen=True)
class ListedEvening:
    """One evening as a worksheet has it. Each player's id is their row number."""

    sheet: Worksheet
    position: int | None  # This is the evening's column, if it has only one.
    caption: Caption
    result: OldResult

    @property
    def where(self) -> str:
        """Words by which the user can find it in the files."""
        if self.position is None:
            return f"“{self.sheet.found.name or self.caption.title}”"
        return f"“{self.caption.title}”" + (f" ({name})" if (name := self.sheet.found.name) else "")


def worksheets_in(
    uploads: Sequence[Upload], layout: ColumnChoices, report: ImportReport
) -> list[Worksheet]:
    """Read every table with results, and name the worksheets that have none."""
    sheets = []
    for upload in {upload.content: upload for upload in uploads}.values():
        file = clean(upload.name)
        shown_file = file if uploads[1:] else ""
        with report.noting_refusals(f"{file}: " if shown_file else ""):
            headers = find_headers(upload.content, SEASON_LIST, layout, fingerprint(upload.content))
            wanted = _with_results(headers)
            if skipped := [f"“{header.sheet}”" for header in headers if header not in wanted]:
                note = _(
                    "Worksheets that hold no evening, and are not read: {sheets}.",
                    sheets=enumeration(skipped),
                )
                report.notes.append(f"{shown_file}: {note}" if shown_file else note)
            tables = [part for header in wanted for part in parts_of(header)]
            for header in tables:
                names = (shown_file, header.sheet if headers[1:] else "", header.part)
                found = FoundTable(header, ", ".join(filter(None, names)))
                with report.noting_refusals(found.prefix):
                    sheets.append(
                        Worksheet(
                            file, found, read_found(report, found, SEASON_LIST), not tables[1:]
                        )
                    )
    if not report.wrong:
        require_chosen_columns([found.header for found in report.found], layout)
    return sheets


def evenings_in(sheet: Worksheet, registry: Directory, report: ImportReport) -> list[ListedEvening]:
    """Return the evenings in a worksheet. Players without a score are left out of each."""
    table = sheet.table
    if sheet.has_columns:
        ask_about_places(table, registry, report)
        results = listed_evenings(table, registry.one_numbered, partial(ask_if_running, report))
        return [
            ListedEvening(
                sheet,
                position,
                captions.caption_of_column(table.titles[Field.EVENING, position]),
                result,
            )
            for position, result in results.items()
        ]
    result = read_final_result(table, registry, report)
    if not any(result.totals.values()):
        return []
    caption = captions.caption_of_sheet(table, sheet.file, sheet.is_alone)
    return [ListedEvening(sheet, None, caption, result.only(result.totals))]


def _with_results(headers: Sequence[Header]) -> list[Header]:
    """Leave out overviews, member lists and notes, unless nothing else is left.

    A worksheet with a date in its name is meant as an evening, so it has to be read or refused.
    """

    def is_wanted(header: Header) -> bool:
        if date_in(header.sheet):
            return bool(header.rows)
        return SEASON_LIST.is_met_by(header.meanings) and not captions.is_overview(header)

    fitting = [header for header in headers if SEASON_LIST.is_met_by(header.meanings)]
    return [*filter(is_wanted, headers)] or fitting[:1] or [headers[0]]
