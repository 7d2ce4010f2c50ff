"""The files that the workstation sends must suit any laptop."""

import mimetypes
from pathlib import Path

import pytest


def test_no_static_file_has_the_type_that_the_system_gives_it(tourney, visit, monkeypatch):
    visitor = visit(tourney)
    monkeypatch.setattr(mimetypes, "guess_type", lambda _name: ("text/plain", None))
    types = {}
    folder = Path(visitor.app.static_folder)
    for file in folder.rglob("*.*"):
        with visitor.get(f"/static/{file.relative_to(folder).as_posix()}") as response:
            types[file.suffix] = response.mimetype
    assert types[".js"] == "text/javascript"
    assert types[".css"] == "text/css"
    assert "text/plain" not in types.values()


def test_a_missing_script_gets_the_error_page(tourney, visit):
    assert visit(tourney).get("/static/missing.js", status=404).mimetype == "text/html"


@pytest.mark.parametrize(
    ("name", "file"), [("CON", "_con.xlsx"), ("lpt1", "_lpt1.xlsx"), ("contest", "contest.xlsx")]
)
def test_a_download_is_not_named_after_a_device_of_windows(tourney, visit, name, file):
    tourney("players import", tourney.file(f"number,name\n1,{name}"))
    response = visit(tourney).get(f"/players/{tourney.id_of('1')}/results.xlsx")
    assert response.headers["Content-Disposition"] == f"attachment; filename={file}"
