"""The score grid in a real browser. The players are listed in the order of `NUMBERS`."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.the_evening import play_an_evening
from tests.browser.audit import faults
from tests.support import pdf_pages

NUMBERS = ["0108", "0111", "0112", "0042", "0230", "0017", "0305"]
_PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    document.activeElement.dispatchEvent(event);
}"""


def open_grid(tab):
    expect(tab.go("matches/m/grid/").page.locator("#grid input").first).to_be_focused()
    return tab


@pytest.fixture
def tab(evening, sit_down):
    return open_grid(sit_down(evening))


def stored(tab, tourney):
    """Wait for every answer, and return each row's total in the grid's order."""
    expect(tab.page.locator("[data-state=sending]")).to_have_count(0)
    totals = tourney.totals()
    return [totals.get(number) for number in NUMBERS]


@pytest.mark.pdf_viewer
def test_an_evening_takes_two_clicks_and_ends_at_the_print_dialog(browser, tmp_path):
    effort = play_an_evening(browser, tmp_path / "club.db")
    assert (effort.clicks, effort.keys, effort.digits) == (2, 59, 45)
    (page,) = pdf_pages(effort.page)
    assert "s, na 2 wedstrijden" in page


def test_bad_input_is_marked_in_its_place_and_holds_up_only_the_closing(evening, tab):
    tab.pad("412\n\n3000\n")
    tab.type("4x0\n")
    tab.pad("388\n")
    assert stored(tab, evening) == [412, None, None, None, 388, None, None]
    marks = tab.page.locator("#grid .fault")
    expect(marks).to_contain_text(["unusually high", "“4x0” is not a score"])
    expect(tab.page.locator("#ranking td.strong")).to_have_text(["412", "388"])
    assert faults(tab.page) == []
    tab.page.reload()
    expect(marks).to_have_count(2)
    tab.page.click("#end button")
    expect(tab.page.locator("#notes")).to_contain_text("not saved")
    tab.pad("+\n")
    tab.page.keyboard.press("Escape")
    tab.page.press("#end button", "Enter")
    expect(tab.page.locator(".stamp")).to_have_text("CLOSED")
    assert stored(tab, evening) == [412, None, 3000, None, 388, None, None]
    assert faults(tab.page) == []


def test_blocks_are_typed_across_or_down(evening, tab):
    with tab.page.expect_navigation():
        tab.press("A score per block")
    expect(tab.page.locator("#grid input").first).to_be_focused()
    tab.pad("101+102+103\n")
    tab.type("110\t120\t130\n")
    tab.pad("100\n\n\n\n\n\n\n200\n-")
    tab.page.keyboard.press("ArrowRight")
    tab.pad("300\n")
    assert stored(tab, evening)[:4] == [306, 360, 600, None]


def test_a_column_without_names_is_shown_first_and_can_be_undone(evening, tab):
    tab.pad("412\n300\n-")
    tab.page.evaluate(_PASTE, "388\r\nziek\r\n401\r\n")
    lines = tab.page.locator(".pasted tbody tr")
    expect(lines.first).to_have_text(re.compile(r"Jan Maes \(0111\)\s+300 →\s+388"))
    expect(lines.nth(1)).to_contain_text("gets nothing")
    assert faults(tab.page) == []
    assert stored(tab, evening)[:4] == [412, 300, None, None]
    tab.press("Yes, paste it like this")
    expect(tab.page.locator("#ranking td.strong")).to_have_text(["412", "401", "388"])
    tab.page.get_by_role("button", name="Undo the paste").press("Enter")
    expect(tab.page.locator("#ranking td.strong")).to_have_text(["412", "300"])


@pytest.mark.own_process
def test_typing_outlasts_a_crash(evening, tab):
    tab.pad("412\n")
    assert stored(tab, evening)[0] == 412
    tab.server.kill()
    tab.pad("388\n39")
    expect(tab.page.locator("#grid .fault")).to_contain_text("no connection")
    tab.server.start()
    expect(tab.page.locator("#grid .fault")).to_have_count(0)
    tab.page.reload()
    expect(tab.page.locator("#grid input:focus")).to_have_value("39")
    assert stored(tab, evening)[:3] == [412, 388, None]


def test_it_follows_another_window_and_shows_a_clash(evening, tab):
    tab.pad("421")
    evening.grid("0108", "412")
    evening.grid("0111", "388")
    expect(tab.page.locator("#grid input").nth(1)).to_have_value("388")
    tab.pad("\n")
    expect(tab.page.locator("#grid .fault")).to_contain_text("saved there 412, typed here 421")
    tab.pad("-+")
    assert stored(tab, evening)[:2] == [421, 388]


def test_a_visitor_gets_a_row_and_the_cursor(evening, tab):
    tab.pad("412")
    tab.page.get_by_label("Someone else?").click()
    tab.type("Bo Claes\n")
    expect(tab.page.get_by_label("Bo Claes, total")).to_be_focused()
    tab.pad("300\n520\n")
    expect(tab.page.locator("#ranking td.help")).to_have_text(["79.23%", "57.69%"])


def test_after_a_stub_from_the_tray_enter_opens_the_next_cell(evening, sit_down):
    evening("match checkin m --all")
    evening("draw m --seed 7")
    tab = sit_down(evening).go("matches/m/entry/?cell=1")
    expect(tab.page.locator(".stub")).to_be_visible()
    tab.pad("400\n" * len(evening.cells()[1]))
    expect(tab.status).to_contain_text("Enter opens the next: Cell 2, sheet")
    tab.pad("\n")
    expect(tab.page.locator(".stub h2")).to_contain_text("Cell 2")


def test_the_closing_page_names_an_unsaved_score_and_waits_for_it(evening, tab):
    tab.pad("412\n3000\n")
    tab.page.locator("#steps").get_by_text("Close and print").click()
    expect(tab.page.get_by_text("Nothing is open")).to_be_hidden()
    expect(tab.page.locator("#unsaved a")).to_have_text(["Jan Maes (0111), total: 3000"])
    assert faults(tab.page) == []
    tab.press("Discard")
    tab.page.get_by_role("button", name="Close and print").click()
    expect(tab.page.locator(".stamp")).to_have_text("CLOSED")
    assert evening.totals() == {"0108": 412}


def test_a_question_before_closing_is_no_way_round_an_unsaved_score(evening, tab):
    evening("match checkin m 0042")
    tab.pad("412\n")
    tab.page.click("#end button")
    expect(tab.page.locator(".confirmation")).to_be_visible()
    other = tab.another().go("matches/m/grid/")
    other.page.get_by_label("An Peeters, total").fill("4x0")
    tab.page.click(".confirmation button")
    expect(tab.page.locator("#unsaved a")).to_be_focused()
    assert not evening.record.official


def test_the_grid_does_not_close_on_a_stub_or_a_paper_that_is_unsaved(settled, sit_down):
    tab = sit_down(settled).go("matches/m/grid/?source=strip")
    tab.page.get_by_label("An Peeters").first.fill("4x0")
    tab.go("matches/m/entry/")
    tab.pad(f"{settled.code(1)}\n+99")
    expect(tab.page.locator(".stub input:focus")).to_have_value("99")
    tab.go("matches/m/grid/").page.click("#end button")
    expect(tab.page.locator("#unsaved a")).to_contain_text(["4x0", "Cell 1"])
    assert not settled.record.official


def test_a_match_that_is_closed_elsewhere_says_what_it_missed(evening, tab):
    tab.pad("412\n3000\n")
    assert stored(tab, evening)[:2] == [412, None]
    evening("match close m")
    expect(tab.page.locator("#unsaved")).to_contain_text("not in the result")
    expect(tab.page.locator("#unsaved a")).to_contain_text("3000")


def test_a_doubted_maximum_is_saved_when_the_score_is_put_right(evening, tab):
    tab.pad("1002" + "\n" * 7 + "1000\n")
    expect(tab.page.locator("#grid .fault")).to_contain_text("Scored more than 1000")
    tab.page.locator("#grid input").first.click()
    tab.pad("902\n")
    expect(tab.page.locator("#ranking td.help")).to_have_text(["90.20%"])
    expect(tab.page.locator("#grid .fault")).to_have_count(0)


def test_opening_a_tab_saves_nothing_that_was_doubted(evening, tab):
    tab.pad("1002" + "\n" * 7 + "1000\n")
    expect(tab.page.locator("#grid .fault")).to_be_visible()
    evening.grid("0108", "902")
    other = tab.another().go("matches/m/grid/")
    expect(other.page.get_by_label("Maximum")).to_be_focused()
    assert (stored(other, evening)[0], evening.record.maximum) == (902, None)
    other.pad("\n")
    expect(tab.page.locator("#grid .fault")).to_have_count(0)
    assert evening.record.maximum == 1000


def test_a_digit_too_few_or_too_many_is_asked_about(evening, tab):
    tab.pad("71\n680" + "\n" * 6 + "9500\n")
    expect(tab.page.locator("#grid .fault")).to_contain_text(["unusually low", "unusually high"])
    tab.pad("+")
    expect(tab.page.locator("#ranking td.help")).to_have_text(["7.16%"])
    assert stored(tab, evening)[:2] == [None, 680]
    tab.page.get_by_role("button", name="Save it all the same").click()
    assert stored(tab, evening)[:2] == [71, 680]


@pytest.fixture
def second_week(evening, sit_down):
    """Give a tab on an evening whose only regular is An Peeters."""
    evening("match new before --date 2027-01-09 --like m")
    evening("match checkin before 0042")
    return open_grid(sit_down(evening))


def test_a_paste_finds_members_and_the_maximum_and_asks_about_the_rest(evening, second_week):
    tab, lines = second_week, "Naam\tScore\nAn Peeters\t712\nSahin Elif\t650\nBo Claes\t600\n"
    tab.page.evaluate(_PASTE, lines + "Jan Maes\t590\nMaximum\t987\n")
    tab.page.get_by_label("Who is “Jan Maes”?").select_option(label="Jan Maes (0112)")
    tab.press("Yes, paste it like this")
    expect(tab.page.locator("#ranking td.strong")).to_have_text(["712", "650", "600", "590"])
    assert stored(tab, evening)[1:5] == [None, 590, 712, 650]
    assert evening.record.maximum == 987


def test_an_unsaved_score_brings_its_row_back(second_week):
    tab = second_week.go("matches/m/grid/?all=1")
    tab.page.get_by_label("Elif Şahin, total").fill("4x0")
    tab.go("matches/m/grid/")
    expect(tab.page.get_by_label("Elif Şahin, total")).to_have_value("4x0")


def test_half_a_name_offers_the_member_and_keeps_the_score(evening, second_week):
    tab, name = second_week, second_week.page.get_by_label("Someone else?")
    name.click()
    tab.type("elif\n")
    expect(tab.page.get_by_label("Score", exact=True)).to_be_focused()
    expect(name).to_have_value("")
    assert faults(tab.page) == []
    tab.send("Score", "650\n")
    expect(tab.page.locator("#grid .fault")).to_contain_text("Enter saves it")
    tab.pad("\n")
    assert stored(tab, evening)[4] == 650
    tab.page.reload()
    expect(tab.page.get_by_label("Elif Şahin, total")).to_have_value("650")
    assert (tab.page.locator("#grid .fault").count(), len(evening.players())) == (0, 7)


def test_enter_does_not_choose_between_two_members(second_week):
    tab = second_week
    tab.page.get_by_label("Someone else?").click()
    with tab.page.expect_navigation():
        tab.type("jan\n")
    expect(tab.page.get_by_label("Score", exact=True)).to_be_focused()
    tab.type("650\n")
    expect(tab.page.locator("#which-player button").first).to_be_focused()
    tab.press("Add jan as someone else")
    expect(tab.page.get_by_label("jan, total", exact=True)).to_have_value("650")


def test_enter_does_not_give_a_guests_score_to_a_member_whose_name_starts_so(second_week):
    tab = second_week
    tab.page.get_by_label("Someone else?").click()
    tab.send("Someone else? Name or number, then Enter", "Eli Sahi\n")
    expect(tab.page.get_by_label("Score", exact=True)).to_be_focused()
    tab.type("650\n")
    tab.press("Add Eli Sahi as someone else")
    expect(tab.page.get_by_label("Eli Sahi, total")).to_have_value("650")


def test_the_names_of_a_first_evening_are_listed_the_next_week(tourney, sit_down):
    tourney("match new m --date 2027-01-16 --single-entry --breaks ''")
    tab = sit_down(tourney).go("matches/m/grid/")
    expect(tab.page.locator("#next")).to_contain_text("Type a name")
    for name, score in (("Bo Claes", "412"), ("An Aerts", "388")):
        tab.send("Name of a player, then Enter", f"{name}\n")
        expect(tab.page.get_by_label(f"{name}, total")).to_be_focused()
        if name == "An Aerts":
            tab.type("3o8\n")
            expect(tab.page.locator("#grid [data-state=refused]")).to_be_focused()
        tab.pad(f"{score}\n")
    expect(tab.page.locator("#ranking td.strong")).to_have_text(["412", "388"])
    tourney("match new n --date 2027-01-23 --like m")
    names = tab.go("matches/n/grid/").page.locator("#grid tbody th")
    expect(names).to_have_text(["An Aerts", "Bo Claes"])
