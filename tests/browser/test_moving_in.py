import re

import pytest
from playwright.sync_api import expect

from benchmarks.moving_in import move_in
from tests.support import CLUB_FILES


@pytest.mark.parametrize("layout", ["columns", "sheets"])
def test_a_workbook_goes_in_from_the_first_start_with_five_clicks(tourney, browser, layout):
    assert move_in(browser, tourney.db, CLUB_FILES / f"season_in_{layout}.xlsx") <= 5
    assert len(tourney.json("season 2025-2026")["matches"]) == 30
    assert tourney.desk.preferences().club == "De Letter"


def test_members_are_pasted_at_the_first_start_by_keyboard(tourney, sit_down):
    tab = sit_down(tourney).go("/")
    tab.send("What is your club called?", "De Letter\n")
    tab.reach(tab.page.get_by_text("Or paste cells"))
    tab.type("\n\t")
    tab.page.keyboard.insert_text("An Claes\n")
    tab.press("Show the preview")
    tab.press("Cancel")
    expect(tab.page.locator("textarea:focus")).to_have_value("An Claes\n")
    tab.page.keyboard.press("Control+End")
    tab.page.keyboard.insert_text("Jef Ooms\n")
    tab.press("Show the preview")
    expect(tab.page.get_by_text("2 new")).to_be_visible()
    tab.press("Import")
    expect(tab.page.get_by_role("link", name="Jef Ooms")).to_be_visible()
    assert [player["name"] for player in tourney.players().values()] == ["An Claes", "Jef Ooms"]


def test_an_answer_shows_its_outcome_at_once_and_one_click_imports(tourney, sit_down):
    tab = sit_down(tourney).go("/old-result/")
    file = tourney.file("Naam;6/1/2026;13/1/2026\nAn;4;5\nBo;8;0")
    tab.page.set_input_files("[type=file]", file)
    tab.press("Show the preview")
    cells = tab.page.get_by_role("row", name="Bo").get_by_role("cell")
    tab.reach(tab.page.get_by_role("button", name="Import"))
    for answer, last_evening in (("absent", ""), ("score", "0"), ("absent", "")):
        with tab.page.expect_response(tab.page.url):
            tab.page.locator(f"[value={answer}]").press("Space")
        expect(cells.last).to_have_text(last_evening)
    tab.press("Import")
    expect(tab.page).not_to_have_url(re.compile("/preview/"))
    assert tourney.evenings() == {"2026-01-06": {"An": 4, "Bo": 8}, "2026-01-13": {"An": 5}}


def test_a_column_that_is_ignored_clears_its_fault_at_once(tourney, sit_down):
    tab = sit_down(tourney).go("/players/")
    tab.page.set_input_files("[type=file]", tourney.file("name,strength\nAn Claes,high"))
    tab.press("Show the preview")
    expect(tab.page.get_by_role("link", name="Cancel and mend it")).to_be_visible()
    column = tab.page.get_by_label("strength", exact=True)
    tab.reach(column)
    column.select_option("-")
    expect(tab.page.get_by_text("1 new")).to_be_visible()
    tab.press("Import")
    expect(tab.page.get_by_role("link", name="An Claes")).to_be_visible()
