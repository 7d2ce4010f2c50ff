import io
import re

import openpyxl
import pytest

from tests.support import CLUB_FILES, EXAMPLES, xlsx


def test_a_preview_stores_nothing_and_its_columns_can_be_changed(tourney, visit):
    visitor = visit(tourney)
    before = tourney.db.read_bytes()
    preview = visitor.preview("/players/", b"Naam;Thuis\nAn Claes;Gent")
    assert "Columns ignored: Thuis" in visitor.get(preview).text

    changed = visitor.send(preview, status=422, action="import", **{"column-1": "club"})
    assert "the preview has changed" in changed.text
    assert "Claes, An · Gent" in changed.text
    assert tourney.db.read_bytes() == before

    form = visitor.form_in(changed) | {"action": "import"}
    assert "1 new" in visitor.post(preview, form).text
    assert "1 new" in visitor.post(preview, form).text
    assert [(p["name"], p["club"]) for p in tourney.players().values()] == [("An Claes", "Gent")]


def test_a_list_without_a_header_goes_in_once_its_columns_are_named(tourney, visit):
    visitor = visit(tourney)
    preview = visitor.preview("/players/", b"7;An Claes\n8;Jef Ooms")
    assert "column “B” is read as “name”" in visitor.get(preview).text
    visitor.send(preview, **{"column-0": "number"})
    visitor.send(preview, action="import")
    assert list(tourney.players()) == ["7", "8"]


def test_one_of_two_worksheets_is_chosen(tourney, visit):
    def edit(book):
        for row in (["club", "naam"], ["Gent", "Bo Claes"]):
            (book["Nieuw"] if "Nieuw" in book else book.create_sheet("Nieuw")).append(row)

    visitor = visit(tourney)
    preview = visitor.preview("/players/", xlsx([["name"], ["An"]], edit))
    assert "More than one worksheet" in visitor.get(preview).text
    visitor.send(preview, sheet="Nieuw")
    visitor.send(preview, action="import")
    assert [p["name"] for p in tourney.players().values()] == ["Bo Claes"]


def test_a_bad_list_names_all_its_rows_and_stores_nothing(tourney, visit):
    visitor = visit(tourney)
    preview = visitor.preview("/players/", b"name,strength\nAn,80\nJef,high\nBo,low\n")
    refused = visitor.send(preview, status=422, action="import").text
    assert "Row 3, column “strength”: “high”" in refused
    assert "Row 4, column “strength”: “low”" in refused
    assert tourney.players() == {}


def test_a_receipt_too_long_for_a_cookie_is_shown_whole(tourney, visit):
    rows = "number,name,club\n" + "\n".join(f"{n},Player {n},Gent" for n in range(1, 80))
    tourney("players import", tourney.file(rows))
    visitor = visit(tourney)
    preview = visitor.preview("/players/", rows.replace("Gent", "Aalst").encode())
    assert visitor.send(preview, action="import").text.count("→ ") == 79


def test_scores_go_in_through_a_preview(drawn, visit):
    visitor, strips = visit(drawn), (EXAMPLES / "strips.csv").read_bytes()
    visitor.send(visitor.preview("/matches/m/entry/file", strips, source="strip"), action="import")
    assert {reading.source for reading in drawn.record.readings} == {"strip"}


@pytest.mark.parametrize("lang", ["nl", "en"])
@pytest.mark.parametrize(
    ("page", "template", "row", "expected"),
    [
        (
            "/players/",
            "/players/",
            ["09", "Bo", "Claes", "Mol", "B", 7],
            "09 · Claes, Bo · Mol · B · 7",
        ),
        ("/matches/m/entry/file", "/matches/m/entry/", ["0042", None, 7, 8, 9], "3: 9"),
        (
            "/old-result/",
            "/old-result/",
            ["09", "Bo Claes", "Mol", "B", 1, 2, 3, 6],
            "Claes, Bo · Mol",
        ),
    ],
)
def test_a_template_that_is_filled_in_is_understood(
    drawn, visit, lang, page, template, row, expected
):
    visitor, file = visit(drawn, lang), io.BytesIO()
    book = openpyxl.load_workbook(io.BytesIO(visitor.get(template + "template.xlsx").data))
    book.active.append(row)
    book.save(file)
    form = {"file": (io.BytesIO(file.getvalue()), "a.xlsx"), "name": "Old", "date": "1/2/20"}
    shown = visitor.send(page, **form).text
    assert expected in shown
    assert 'selected value="-"' not in shown


def test_the_preview_of_a_result_shows_its_winner_and_doubts_above_the_button(tourney, visit):
    visitor, content = visit(tourney), (CLUB_FILES / "own_places.csv").read_bytes()
    shown = visitor.get(visitor.preview("/old-result/", content, "13-01-2026.csv")).text
    assert "Winner: Cis Claes" in shown
    assert shown.index("places differ") < shown.index('value="import"')


def test_a_row_that_is_left_out_is_left_out_of_the_next_such_file_too(tourney, visit):
    visitor, table = visit(tourney), "Naam;6/1/2026;13/1/2026\nAn Claes;4;5\nDe Computer;8;9"
    preview = visitor.preview("/old-result/", table.encode())
    row = re.search(r'value="(\S+)" *> <span>3</span>', visitor.get(preview).text)[1]
    visitor.send(preview, skipped=row)
    visitor.send(preview, action="import")
    later = table.replace("/1/", "/2/").replace("4;5", "6;7")
    preview = visitor.preview("/old-result/", later.encode())
    assert "as in an earlier file" in visitor.get(preview).text
    visitor.send(preview, action="import")
    assert [list(totals) for totals in tourney.evenings().values()] == [["An Claes"]] * 4


def test_a_date_and_the_meaning_of_a_zero_are_asked_on_screen(tourney, visit):
    visitor = visit(tourney)
    preview = visitor.preview("/old-result/", b"Naam;6/1/2026;Kerst\nAn;4;5\nBo;8;0")
    (date,) = (name for name in visitor.form(preview) if name.startswith("answer-date"))
    assert "Answer each question" in visitor.send(preview, status=422, action="import").text
    assert "“32/1/26”" in visitor.send(preview, **{date: "32/1/26"}).text
    visitor.send(preview, **{date: "13/1/26", "answer-zero": "absent"})
    visitor.send(preview, action="import")
    assert tourney.evenings() == {"2026-01-06": {"An": 4, "Bo": 8}, "2026-01-13": {"An": 5}}


def test_cells_can_be_pasted_wherever_a_table_is_asked_for(drawn, visit):
    visitor = visit(drawn)
    for page, cells in (
        ("/players/", "Naam\tClub\r\nBo Claes\tMol\r\n"),
        ("/matches/m/entry/file", "nummer\tdeel 1\r\n0042\t123\r\n"),
        ("/old-result/", "Naam\t6/1/2026\t13/1/2026\r\nBo Claes\t4\t5\r\n"),
    ):
        visitor.send(visitor.send(page, **{"file-cells": cells}).request.path, action="import")
    assert drawn.figures() == ["123"]
    assert (drawn.players()["T1"]["club"], len(drawn.records())) == ("Mol", 3)


def test_an_import_is_taken_back_with_one_button(tourney, visit):
    tourney.history("Naam;6/1/2026;13/1/2026\nAn;4;5\nBo;8;7")
    assert (
        "2 matches are in the bin" in visit(tourney).send("/old-result/", "back-", pressed=1).text
    )
    assert tourney.evenings() == {}


def test_a_look_at_the_outcome_keeps_nothing_and_hides_no_new_question(tourney, visit):
    visitor = visit(tourney)
    preview = visitor.preview("/old-result/", b"Naam;6/1/2026;13/1/2026\nAn;4;5\nCas;3;2\nBo;8;0")
    shown = visitor.get(preview).text
    looked = visitor.send(preview, action="look", **{"answer-zero": "score"})
    assert visitor.form_in(looked)["answer-zero"] == "score"
    assert visitor.form(preview).get("answer-zero") != "score"

    row_of_bo = re.findall(r'name="skipped" value="([^"]+)"', shown)[-1]
    assert "answer-zero" not in visitor.send(preview, action="preview", skipped=row_of_bo).text
    visitor.send(preview, status=204, action="look", skipped=[])
    assert not tourney.evenings()
