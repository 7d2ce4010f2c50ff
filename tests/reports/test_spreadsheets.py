import io
from decimal import Decimal

import openpyxl

from tests.support import table_in
from tourney_reports.documents import Column, Disputed, Heading, Report, Table
from tourney_reports.plain import report_csv
from tourney_reports.workbook import report_xlsx

COLUMNS = (Column("Name", 30), Column("Score", 8, numeric=True))
ROWS = (("=1+1", 391), ("#N/A", Disputed(131)), ("0042", Decimal("97.47")), ("@x", None), ("-", -3))
REPORT = Report(Heading("=Title"), (Table("A/B", COLUMNS, ROWS),), decimal_mark=",")


def test_numbers_are_numbers_unknown_is_empty_and_text_is_never_a_formula():
    content = report_xlsx(REPORT)
    assert table_in(io.BytesIO(content))[1:] == [
        ["=1+1", 391],
        ["#N/A", 131],
        ["0042", 97.47],
        ["@x", None],
        ["-", -3],
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    assert {cell.data_type for cell in sheet["A"] if cell.value} == {"s"}


def test_every_member_number_stays_text_when_it_is_edited():
    numbers = (("8074",), ("0042",), ("1-2",), ("123456789012",))
    report = Report(Heading("Title"), (Table("Members", COLUMNS[:1], numbers),))
    cells = openpyxl.load_workbook(io.BytesIO(report_xlsx(report))).active["A"][3:]
    assert [(cell.value,) for cell in cells] == list(numbers)
    assert {(cell.quotePrefix, cell.number_format) for cell in cells} == {(True, "@")}


def test_a_strong_column_is_bold_by_its_own_font():
    columns = (COLUMNS[0], Column("Total", 8, numeric=True, strong=True))
    report = Report(Heading("Title"), (Table("List", columns, (("An", 391), ("Bo", 388))),))
    sheet = openpyxl.load_workbook(io.BytesIO(report_xlsx(report))).active
    assert [[cell.font.bold for cell in row] for row in sheet["A4:B5"]] == [[False, True]] * 2
    assert not sheet.conditional_formatting


def test_the_header_is_frozen_filtered_and_repeated_in_print():
    sheet = openpyxl.load_workbook(io.BytesIO(report_xlsx(REPORT))).active
    assert (sheet["A3"].value, sheet.freeze_panes, sheet.auto_filter.ref) == ("Name", "A4", "A3:B8")
    assert (sheet.print_title_rows, sheet.page_setup.paperSize) == ("$3:$3", 9)
    assert sheet.sheet_properties.pageSetUpPr.fitToPage


def test_csv_suits_a_belgian_excel_and_shields_formulas():
    assert report_csv(REPORT).decode("utf-8").splitlines() == [
        "\ufeffName;Score",
        "'=1+1;391",
        "#N/A;131",
        "0042;97,47",
        "'@x;",
        "'-;-3",
    ]
