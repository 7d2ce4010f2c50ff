"""A table of Rondo at which someone did not come."""

import html

import pytest

from tourney.desk.printing.rounds import score_sheet

PAD = "/matches/m/rondo/1/1"


@pytest.fixture
def three(gathered, visit):
    """Give a match with one table, its visitor, and its three players in their order of play."""
    tourney = gathered("rondo", "0042 0017 0108")
    return tourney, visit(tourney), *table_of(tourney).players


def table_of(tourney):
    return tourney.record.schedule.table(1, 1)


def test_an_absent_player_gets_no_turn_and_does_not_win_with_0(three, laptop):
    tourney, pad, first, absent, last = three
    pad.send(PAD, "absent-", action=absent)
    pad.send(PAD, "start-", laps="2", **{"shown-0": "KAT"})
    for swaps in "1212":  # Each swap costs 2, so both who play end below 0.
        ended = pad.send(PAD, "turn-", action="skip", swaps=swaps)
    table = table_of(tourney)
    assert ([turn.side for turn in table.turns], table.totals) == ([0, 2, 0, 2], [-4, 0, -8])
    assert f"Won by {tourney.record.labels[first]}." in html.unescape(ended.text)
    lines = score_sheet(tourney.record, table, "").rows
    assert [line[2::2] for line in lines] == [(-2, None, -4), (-2, None, -4), (-4, 0, -8)]

    tourney("match close m")
    rows = tourney.record.official.standings.rows
    assert [(row.player, row.rank) for row in rows] == [(first, 1), (last, 2), (absent, 3)]
    laptop()("import", tourney.output("export m", "m.json"))


def test_a_player_can_be_marked_in_mid_game_and_join_again(three):
    tourney, pad, first, second, _last = three
    pad.send(PAD, "start-", **{"shown-0": "KAT"})
    pad.send(PAD, "turn-", holder="KAT")
    assert "has a score already" in pad.send(PAD, "absent-", status=422, action=first).text
    pad.send(PAD, "absent-", action=second)
    pad.send(PAD, "turn-", holder="KAST")
    typed_before = pad.form(PAD, "turn-") | {"turn-action": "skip"}
    pad.send(PAD, "absent-", came=second)
    assert "moved on" in pad.post(PAD, typed_before, status=422).text
    for _turn in range(2):
        pad.send(PAD, "turn-", action="skip")
    assert [turn.side for turn in table_of(tourney).turns] == [0, 2, 0, 1]


def test_withdrawing_a_player_who_is_drawn_leads_to_a_way_out(three):
    tourney, desk, first, *_others = three
    number = tourney.record.by_id[first].number
    assert "“Did not come”" in tourney.refuses("match withdraw m", number)
    assert "The others play on." in tourney("round absent m", number).out
    assert "“Did not come”" not in tourney.refuses("match withdraw m", number)
    desk.send("/matches/m/papers/1/1", "sheet-", **{"scores-1": "40", "scores-2": "35"})
    assert [*tourney.totals().values()] == [40, 35, 0]
