"""Tables as text for a terminal, and as CSV."""

import csv
import io
import textwrap
from dataclasses import replace

from tabulate import tabulate

from tourney_reports.documents import Column, Disputed, Report, Table, Value

_FORMULA_STARTS = ("=", "+", "-", "@")


def report_text(report: Report) -> str:
    """Return the heading and the tables that have rows, as aligned text."""
    heading = report.heading
    title = " – ".join(filter(None, (heading.title, heading.stamp)))
    lines = (title, heading.subtitle, *heading.notices)
    parts = ["\n".join(textwrap.fill(line, 100) for line in lines if line)]
    for index, table in enumerate(report.tables):
        if table.rows:
            parts.append((f"{table.title}\n" if index else "") + _aligned(report, table))
            parts += [table.note] if table.note else []
    return "\n\n".join(parts) + "\n"


def report_csv(report: Report) -> bytes:
    """Return the first table as CSV for a Belgian Excel: a BOM, semicolons and decimal commas.

    Text that Excel would read as a formula gets an apostrophe in front.
    """
    report = replace(report, decimal_mark=",")

    def field(value: Value, column: Column) -> str:
        if isinstance(value, Disputed):
            return str(value.number)
        if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
            return f"'{value}"
        return str(value) if isinstance(value, int) else report.written(value, column)

    table, text = report.tables[0], io.StringIO()
    writer = csv.writer(text, delimiter=";")
    writer.writerow(column.title for column in table.columns)
    writer.writerows(map(field, row, table.columns) for row in table.rows)
    return text.getvalue().encode("utf-8-sig")


def _aligned(report: Report, table: Table) -> str:
    return tabulate(
        [list(map(report.written, row, table.columns)) for row in table.rows],
        headers=[column.title for column in table.columns],
        colalign=["right" if column.numeric else "left" for column in table.columns],
        disable_numparse=True,
    )
