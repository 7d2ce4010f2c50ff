import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.support import EXAMPLES


def test_the_leader_plays_three_turns_while_the_hall_follows(drawn, sit_down):
    tab = sit_down(drawn).go("matches/m/leader/")
    page, hall = tab.page, tab.another().go("matches/m/board/hall").page
    page.bring_to_front()

    tab.send("The letters, in the order drawn", "npa\n")
    tab.press("NA + PA")
    expect(hall.locator(".tile")).to_have_count(3)

    tab.send("The letters from the bag", "degrt\n")
    expect(page.locator("#notes")).to_contain_text("at least two vowels")
    tab.send("The letters from the bag", "\n")
    expect(hall.locator(".rack")).to_have_text("DEGRT")
    expect(hall.locator(".clock")).to_have_text("2:30")
    tab.press("Start the clock")
    expect(hall.locator(".clock")).to_have_text(re.compile("2:[012]"))
    tab.press("Pause")
    expect(hall.locator("section")).to_contain_text("paused")
    expect(page.get_by_role("button", name="Start the clock")).to_be_visible()
    expect(page.locator(".clock")).not_to_be_empty()  # A script writes it after the page shows.
    paused = page.locator(".clock").inner_text()
    hall.reload()
    expect(hall.locator(".clock")).to_have_text(paused)
    expect(page.locator("#best li")).to_have_count(0)
    page.on("dialog", lambda dialog: dialog.accept())
    tab.press("End the time")
    expect(hall.locator(".clock")).to_have_text("Time!")
    expect(page.locator("#best li")).to_have_count(5)

    tab.send("Word", "nader\tm14\th\t42\n")
    expect(page.locator(".note.done")).to_contain_text("3 letters × factor 2 = 6")
    assert faults(page) == faults(hall) == []
    tab.press("On the board")
    expect(hall.locator(".marked text")).to_have_text(["D", "E", "R"])

    tab.send("The letters from the bag", "aeknt\n")
    tab.press("Start the clock")
    tab.send("Word", "kan\ta1\n")
    expect(page.locator("#notes")).to_contain_text("joins nothing")
    page.get_by_label("Word", exact=True).fill("krant")
    tab.click_square(16, 12)
    tab.click_square(16, 12)
    tab.send("Word", "\n")
    tab.press("On the board")
    expect(hall.locator("section")).to_contain_text("KRANT Q13 V")

    tab.press("Draw on screen")
    expect(hall.locator("h1")).to_have_text("Turn 3")
    tab.press("Take back the letters")
    expect(hall.locator("h1")).to_have_text("Turn 2")
    assert faults(page) == []
    assert drawn.record.given_tops == {1: 6, 2: 8}
    assert [slip.score for slip in drawn.record.slips] == [6, 8]


def test_the_word_check_follows_the_typing(tourney, sit_down):
    tab = sit_down(tourney).go("words/")
    tab.type("café kg")
    expect(tab.page.locator("#found .note")).to_contain_text(
        ["CAFE is allowed", "KG is not allowed"]
    )


def test_enter_in_the_decision_form_decides_nothing(tourney, sit_down):
    page = sit_down(tourney).go("words/").page
    page.get_by_label("Word", exact=True).fill("qi")
    page.keyboard.press("Enter")
    expect(page.locator("#notes")).to_contain_text("Nothing is decided yet")
    page.get_by_role("button", name="Allow").click()
    expect(page.locator("#notes")).to_contain_text("Malino: QI is allowed")
    assert faults(page) == []


def test_typing_outlives_the_clock_and_pause_goes_when_the_time_is_up(drawn, sit_down):
    drawn("board import m", EXAMPLES / "malino_game.csv")
    page = sit_down(drawn).go("matches/m/leader/").page
    page.get_by_label("Seed").press("Enter")
    word = page.get_by_label("Word", exact=True)
    word.fill("kant")
    page.get_by_role("button", name="Start the clock").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(word).to_have_value("kant")
    page.locator(".clock").evaluate("clock => clock.dataset.left = 0")
    expect(page.get_by_role("button", name="Pause")).to_be_hidden()


@pytest.mark.parametrize("width", [360, 911, 1093])
def test_the_leaders_buttons_stay_in_view(drawn, sit_down, width):
    drawn("board import m", EXAMPLES / "malino_game.csv")
    tab = sit_down(drawn, lang="nl", viewport={"width": width, "height": 614})
    page = tab.go("matches/m/leader/").page
    tab.send("De letters uit de zak", "aeknts\n")
    page.get_by_label("Woord", exact=True).focus()
    tab.send("Woord", "kant\ts13\th\t42\n")
    expect(page.get_by_role("button", name="Op het bord")).to_be_visible()
    assert faults(page) == []
