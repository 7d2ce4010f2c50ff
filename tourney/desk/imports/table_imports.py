"""The steps that all imports of a table share: finding it, reading it, and reporting on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from tourney.desk.core.desk import Desk
from tourney.desk.core.transaction import Transaction
from tourney.desk.imports.import_report import FoundTable, ImportOptions, ImportReport
from tourney.desk.imports.remembered_choices import remember, with_remembered
from tourney.exchange.tables.choices import ColumnChoices
from tourney.exchange.tables.headers import Header, find_header, letters_of
from tourney.exchange.tables.remarks import told_once
from tourney.exchange.tables.rows import require_chosen_rows
from tourney.exchange.tables.shapes import Shape
from tourney.exchange.tables.table import ImportTable, read_table, twin_columns
from tourney.exchange.tables.titles import written
from tourney.exchange.upload import Upload
from tourney.language import _, enumeration
from tourney.refusal import Refusal

T = TypeVar("T")


def import_table(
    desk: Desk,
    upload: Upload,
    shape: Shape,
    options: ImportOptions | None,
    work: Callable[[Transaction, ImportTable, ImportReport], None],
) -> ImportReport:
    """Read the table in a file, and let `work` import it in one transaction.

    The file is read before the lock is taken, so that a large one holds up no clerk.
    """
    report = ImportReport([upload.name], options or ImportOptions(), shape)
    layout = with_remembered(desk, report.options.layout)
    with report.noting_refusals():
        table = read_found(report, FoundTable(find_header(upload.content, shape, layout)), shape)
        # A script's options hold only for that run, unless such a file is refused without them.
        is_lasting = report.options.is_previewed or _needs_choices(upload, shape, layout)
        with report.writing(desk) as tx, reporting_on_tables(report):
            work(tx, table, report)
            if is_lasting:
                remember(tx, [table])
    return report


def read_without_database(
    upload: Upload, shape: Shape, layout: ColumnChoices, work: Callable[[ImportTable], T]
) -> tuple[T, ImportReport]:
    """Read a table without a database, and return what `work` makes of it, with the review.

    The file is refused if anything in it is wrong.
    """
    report = ImportReport([upload.name], ImportOptions(layout), shape)
    with report.noting_refusals():
        table = read_found(report, FoundTable(find_header(upload.content, shape, layout)), shape)
        with reporting_on_tables(report):
            result = work(table)
    if report.wrong:
        reason = _("{file} cannot be read.", file=upload.name)
        raise Refusal(reason, report.wrong + report.option_hints)
    return result, report


def read_found(report: ImportReport, found: FoundTable, shape: Shape) -> ImportTable:
    """Read a table's rows. The review keeps the table, so that a refused one can be mended."""
    report.found.append(found)
    report.option_hints += [
        hint for hint in _option_hints(found.header, shape) if hint not in report.option_hints
    ]
    found.table = read_table(found.header, shape, report.options.layout.rows)
    return found.table


@contextmanager
def reporting_on_tables(report: ImportReport) -> Iterator[None]:
    """Copy the faults, doubts and ignored columns of the review's tables into it on exit."""
    tables = [(found.prefix, found.table) for found in report.found if found.table]
    try:
        if not report.options.is_previewed:
            rows = (row for _prefix, table in tables for row in table.rows)
            require_chosen_rows(rows, report.options.layout.rows)
        yield
    finally:
        report.wrong += [prefix + fault for prefix, table in tables for fault in table.all_faults()]
        report.doubtful[:0] = told_once((prefix, table.doubts) for prefix, table in tables)
        report.notes += told_once((prefix, table.notes) for prefix, table in tables)
        if ignored := dict.fromkeys(title for _prefix, table in tables for title in table.ignored):
            report.notes.append(_("Columns ignored: {columns}.", columns=enumeration(ignored)))


def _needs_choices(upload: Upload, shape: Shape, layout: ColumnChoices) -> bool:
    """Whether the file would be refused without the columns that a command has named."""
    if not layout.by_title:
        return False
    header = find_header(upload.content, shape, replace(layout, by_title={}))
    return not shape.is_met_by(header.meanings) or twin_columns(header) is not None


def _option_hints(header: Header, shape: Shape) -> list[str]:
    """Return the options that would get a refused table read on the command line."""
    if header.rivals:
        return [f'  --sheet "{sheet}"' for sheet in header.rivals]
    if missing := shape.missing(header.meanings):
        advice = _("Say which column that is, by its title or its letter:")
        title = _("TITLE")
        return [advice, *(f'  --column "{title}={written(meaning)}"' for meaning in missing)]
    return [f"  --column {letters_of(position)}=-" for position in twin_columns(header) or ()]
