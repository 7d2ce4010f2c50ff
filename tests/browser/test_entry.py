"""The entry screen. In the drawn match, cells 1 and 2 are pairs and cell 3 has three players."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import pdf_text


@pytest.fixture
def tab(drawn, sit_down):
    return sit_down(drawn).go("matches/m/entry/")


def stored(tourney, cell, source="sheet"):
    return [str(line.written_score) for line in tourney.open(cell, 1, source).asked]


def figures(tab):
    return [field.input_value() for field in tab.page.locator("#stub input:visible").all()]


def saved(tab, cell):
    expect(tab.status).to_contain_text(f"Saved: Cell {cell},")


def test_a_cell_of_three_costs_its_code_and_its_digits_plus_four_keys(drawn, tab):
    tab.pad(f"{drawn.code(3)}\n120\n98\n131\n")
    saved(tab, 3)
    assert stored(drawn, 3) == ["120", "98", "131"]
    expect(tab.page.locator("#code")).to_be_focused()
    expect(tab.page.locator("#tray li").nth(2).locator(".single")).to_have_count(1)


def test_the_prompt_takes_keys_from_the_moment_that_it_has_the_cursor(drawn, sit_down):
    tab = sit_down(drawn)
    tab.page.route("**/pad.js", lambda route: (tab.page.wait_for_timeout(500), route.continue_()))
    tab.page.goto(tab.address + "matches/m/entry/", wait_until="commit")
    expect(tab.page.locator("#code")).to_be_focused()
    tab.pad(f"{drawn.code(3)}\n120\n98\n131\n")
    saved(tab, 3)


def test_stubs_can_be_typed_ahead_in_any_order(drawn, tab):
    tab.pad(f"{drawn.code(2, 1, 'strip')}\n1\n2**\n\n\n{drawn.code(1)}\n3\n/\n")
    saved(tab, 1)
    assert (stored(drawn, 2, "strip"), stored(drawn, 1)) == (["1", "2**"], ["3", "?"])


def test_a_code_in_the_place_of_a_score_is_queried_and_minus_goes_to_it(drawn, tab):
    tab.pad(f"{drawn.code(3)}\n120\n98\n{drawn.code(1)}\n")
    expect(tab.status).to_contain_text("looks like the code of a stub")
    tab.pad("-131\n")
    saved(tab, 3)
    assert stored(drawn, 3) == ["120", "98", "131"]


def test_the_top_row_of_an_azerty_keyboard_works_without_shift(drawn, tab):
    session = tab.page.context.new_cdp_session(tab.page)
    for key in f"{drawn.code(1)}\n105\n97\n":
        if key == "\n":
            tab.page.keyboard.press("Enter")
        else:
            event = {"type": "keyDown", "code": f"Digit{key}", "key": "à&é\"'(§è!ç"[int(key)]}
            session.send("Input.dispatchKeyEvent", event | {"text": event["key"]})
    saved(tab, 1)
    assert stored(drawn, 1) == ["105", "97"]


def test_french_azerty_has_a_six_under_its_minus_and_goes_back_beside_the_zero(drawn, tab):
    session = tab.page.context.new_cdp_session(tab.page)
    tab.pad(f"{drawn.code(1)}\n105\n")
    for code, key in (("Minus", ")"), ("Digit9", "ç"), ("Digit6", "-")):
        event = {"type": "keyDown", "code": code, "key": key, "text": key}
        session.send("Input.dispatchKeyEvent", event)
    tab.pad("\n97\n")
    saved(tab, 1)
    assert stored(drawn, 1) == ["96", "97"]


def test_the_second_entry_is_blind(drawn, tab):
    drawn.save(drawn.open(1), "8642", "7531", accept=True)
    tab.go("matches/m/entry/").pad(f"{drawn.code(1, 1, 'strip')}\n")
    expect(tab.page.locator(".stub.strip")).to_be_visible()
    page = tab.page.content()
    for player in drawn.record.players:  # ids and tokens are random, and may hold any digits
        page = page.replace(player.id, "")
    assert not {"8642", "7531"} & set(re.findall(r"\b\d{4}\b", page))


def test_a_wrong_code_opens_nothing(drawn, tab):
    tab.pad("0118\n")
    expect(tab.status).to_contain_text("not the code of a stub")
    expect(tab.page.locator("#code")).to_have_value("")


def test_a_bounced_enter_is_asked_about_and_holds_the_pad(drawn, tab):
    tab.pad(f"{drawn.code(1)}\n\n120\n")
    expect(tab.status).to_contain_text("no score")
    tab.pad("98\n")
    assert (figures(tab), stored(drawn, 1)) == (["", "120"], ["?", "?"])
    tab.pad("-120\n98\n")
    saved(tab, 1)
    assert stored(drawn, 1) == ["120", "98"]


def test_a_warning_asks_and_does_not_forbid(drawn, tab):
    tab.pad(f"{drawn.code(1)}\n1200\n98\n")
    expect(tab.status).to_contain_text("unusually high")
    tab.pad("+")
    saved(tab, 1)
    assert stored(drawn, 1) == ["1200", "98"]


def test_a_stub_typed_before_warns_and_minus_reopens_the_last(drawn, tab):
    tab.pad(f"{drawn.code(1)}\n120\n98\n{drawn.code(1)}\n")
    expect(tab.status).to_contain_text("typed before")
    tab.pad("--\n89\n")
    saved(tab, 1)
    assert stored(drawn, 1) == ["120", "89"]


def test_turn_by_turn(drawn, tab):
    tab.pad(f"{drawn.code(1)}*\n1\n2\n3\n12*\n5\n6\n7\n36\n" + "\n" * 7 + "50\n")
    saved(tab, 1)
    assert stored(drawn, 1) == ["1 + 2 + 3 + 12* + 5 + 6 + 7 = 36", "50"]


def test_typing_survives_a_reload(drawn, tab):
    tab.pad(f"{drawn.code(3)}\n120\n98\n")
    expect(tab.page.locator("#stub input:visible").last).to_be_focused()
    tab.page.reload()
    expect(tab.status).to_contain_text("typing is back")
    tab.pad("131\n")
    saved(tab, 3)
    assert stored(drawn, 3) == ["120", "98", "131"]


@pytest.mark.own_process
def test_typing_survives_a_failed_save_and_a_restart(drawn, tab):
    tab.pad(f"{drawn.code(1)}\n120\n98")
    expect(tab.page.locator("#stub input:visible").last).to_have_value("98")
    tab.server.kill()
    tab.pad("\n")
    expect(tab.status).to_contain_text("Not saved")
    assert (figures(tab), stored(drawn, 1)) == (["120", "98"], ["?", "?"])
    tab.server.start()
    tab.pad("+")
    saved(tab, 1)
    assert stored(drawn, 1) == ["120", "98"]


@pytest.mark.own_process
def test_saved_means_that_it_outlives_a_kill(drawn, tab):
    tab.pad(f"{drawn.code(1)}\n120\n98\n")
    saved(tab, 1)
    tab.server.kill()
    assert stored(drawn, 1) == ["120", "98"]


def test_the_second_of_two_tabs_sees_both_and_overwrites_nothing(drawn, tab):
    other = tab.another().go("matches/m/entry/")
    for each in (tab, other):
        each.pad(f"{drawn.code(1)}\n")
        expect(each.page.locator(".stub")).to_be_visible()
    tab.pad("120\n98\n")
    saved(tab, 1)
    other.pad("102\n98\n")
    expect(other.status).to_contain_text("saved there 120, typed here 102")
    assert stored(drawn, 1) == ["120", "98"]
    other.pad("+")
    saved(other, 1)
    assert stored(drawn, 1) == ["102", "98"]


def test_half_of_one_cell_then_another_then_the_rest_loses_nothing(drawn, tab):
    tab.pad(f"{drawn.code(1)}\n120\n--{drawn.code(2)}\n1\n2\n")
    saved(tab, 2)
    expect(tab.page.locator("#drafts")).to_contain_text("Cell 1")
    tab.pad(f"{drawn.code(1)}\n\n98\n")
    saved(tab, 1)
    assert (stored(drawn, 1), stored(drawn, 2)) == (["120", "98"], ["1", "2"])
    expect(tab.page.locator("#drafts")).to_be_hidden()


def test_a_click_in_the_tray_opens_the_stub_that_is_awaited(drawn, tab):
    drawn.save(drawn.open(2), "1", "2")
    tab.page.locator("#tray li a").nth(1).click()
    expect(tab.page.locator(".stub h2")).to_contain_text("Cell 2 · Strip · Block 1")


@pytest.mark.pdf_viewer
def test_one_key_leads_from_the_last_enter_to_the_print_dialog(drawn, sit_down):
    tab = sit_down(drawn, user_agent="a browser with a screen")
    tab.page.add_init_script(  # in the place of the dialog, which no test can see
        """document.addEventListener("load", ({ target }) => {
             if (target.contentWindow) target.contentWindow.print = () => console.log(target.src);
           }, true)"""
    )
    with tab.page.expect_console_message(lambda message: "list.pdf" in message.text) as printed:
        tab.go("matches/m/entry/").pad(f"{drawn.code(1)}\n120\n98\n*")
    sheet = pdf_text(tab.page.request.get(printed.value.text).body())
    assert "PROVISIONAL" in sheet
    assert sheet.index("98 points") < sheet.index("120 points")
