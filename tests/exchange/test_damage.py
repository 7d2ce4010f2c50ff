"""A file is called damaged only if the fault is its own."""

import io
import sys
import zipfile

import pytest

from tests.exchange.writers import ods, xls
from tests.support import xlsx
from tourney.error_log import log_file

MEMBERS = [["name", "strength"], ["An Peeters", 12]]


def logged_by_import(tourney, file):
    assert "went wrong in Tourney" in tourney("players import", file, status=1).err
    return log_file(tourney.db).read_text("utf-8")


@pytest.mark.parametrize(
    ("write", "function", "error"),
    [
        (ods, "odfdo.Document.get_table_displayed", TypeError),
        (ods, "odfdo.Element.get_attribute_string", AttributeError),
        (xlsx, "openpyxl.reader.excel.ExcelReader.read", AttributeError),
        (xlsx, "openpyxl.worksheet._read_only.ReadOnlyWorksheet.iter_rows", AttributeError),
        (xls, "xlrd.open_workbook", TypeError),
        (xls, "xlrd.sheet.Sheet.get_rows", AttributeError),
    ],
)
def test_a_library_with_another_interface_is_logged(tourney, monkeypatch, write, function, error):
    def fail(*_arguments, **_options):
        raise error("This version works differently.")

    file = tourney.file(write(MEMBERS))
    monkeypatch.setattr(function, fail)
    assert "works differently" in logged_by_import(tourney, file)


def test_a_library_that_does_not_load_is_logged(tourney, monkeypatch):
    file = tourney.file(ods(MEMBERS))
    monkeypatch.delitem(sys.modules, "tourney.exchange.formats.ods_grid", raising=False)
    monkeypatch.setitem(sys.modules, "odfdo", None)
    assert "import of odfdo halted" in logged_by_import(tourney, file)


@pytest.mark.parametrize(
    ("write", "sound", "damaged"),
    [
        (ods, b"office:body", b"office:bodx"),
        (xlsx, b"activeTab=", b"activeTax="),
        (xlsx, b"summaryBelow=", b"summaryBelox="),
    ],
)
def test_a_workbook_with_a_wrong_name_in_its_xml_is_damaged(tourney, write, sound, damaged):
    file = tourney.folder / "members"
    with zipfile.ZipFile(io.BytesIO(write(MEMBERS))) as old, zipfile.ZipFile(file, "w") as new:
        for part in old.namelist():
            new.writestr(part, old.read(part).replace(sound, damaged))
    assert "damaged" in tourney.refuses("players import", file)
