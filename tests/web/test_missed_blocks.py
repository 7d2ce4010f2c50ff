"""Closing a match in which someone has a score for only some of the blocks."""

import re

import pytest

from tests.support import EXAMPLES

CLOSING = "/matches/m/closing/"


@pytest.fixture
def blocks(tourney, prepare):
    """Give a club evening in three blocks, with the example players."""
    return prepare(
        tourney,
        f"players import {EXAMPLES / 'players.csv'}",
        "match new m --date 2027-01-16 --single-entry",
        "match checkin m 0042 0017 0108 0230",
    )


def answers_on(page):
    """Return the value of each button that settles a gap, by its words."""
    buttons = re.findall('name="missed-action" value="(.*?)".*?>(.*?)<', page.text)
    return {words: value for value, words in buttons}


def test_close_and_print_offers_left_late_and_away_each_in_one_click(blocks, visit):
    scores = "0042,120,131,140\n0017,110,,\n0108,,,90\n0230,80,,70"
    blocks.scores("number,block 1,block 2,block 3\n" + scores, "sheet")
    visitor = visit(blocks)
    asked = visitor.post(CLOSING + "?print=1", visitor.form("/matches/m/grid/", "close-"), 422)
    assert "No score yet" not in asked.text
    answers = answers_on(asked)
    assert [*answers] == [
        "Came late, from turn 15",
        "Was away in turns 8–14",
        "Left after turn 7",
    ]
    for key in answers.values():
        visitor.send(CLOSING, "missed-", action=key)
    assert [*answers_on(visitor.send(CLOSING, "undo-"))] == ["Left after turn 7"]
    visitor.send(CLOSING, "missed-", action=answers["Left after turn 7"])
    assert "The match is closed." in visitor.send(CLOSING, "close-").text
    assert blocks.totals() == {"0042": 391, "0230": 150, "0017": 110, "0108": 90}
    assert blocks.rows()["0017"]["left_after"] == 7
    blocks("verify")


def test_an_answer_does_not_strike_a_score_that_was_typed_meanwhile(blocks, visit):
    blocks.scores("number,block 1,block 2,block 3\n0042,120,131,140\n0017,110,,", "sheet")
    visitor = visit(blocks)
    page = visitor.get(CLOSING)
    blocks.grid("0017", "100", block=2)
    form = visitor.form_in(page, "missed-") | {
        "missed-action": answers_on(page)["Left after turn 7"]
    }
    assert [*answers_on(visitor.post(CLOSING, form, status=422))] == ["Left after turn 14"]


def test_a_stub_that_is_still_to_come_is_no_sign_of_leaving(drawn, visit):
    drawn.scores("number,block 1,block 2,block 3\n0017,1,2,3\n0111,4,5,\n0108,6,7,\n0112,8,9,")
    (key,) = re.findall('name="missed-action" value="(\\S*)', visit(drawn).get(CLOSING).text)
    assert key == drawn.id_of("0111")
