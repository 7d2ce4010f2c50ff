"""The forms that mend the line-up around one player."""

import pytest

AS_DRAWN = {1: ["0017", "0111", None], 2: ["0108", "0112", None], 3: ["0042", "0230", "0305"]}


@pytest.fixture
def mend(drawn, visit):
    """Give a function that sends one of the forms on a player's page, and returns the answer."""
    visitor = visit(drawn)
    assert drawn.chairs() == AS_DRAWN

    def send(number, form, **typed):
        return visitor.send(f"/matches/m/lineup/{drawn.id_of(number)}", f"{form}-", **typed).text

    return send


def on_stub(tourney, cell, block):
    """Return the number of each player whom a stub asks for, by chair."""
    players = tourney.record.by_id
    return {line.chair: players[line.player].number for line in tourney.open(cell, block).asked}


def test_a_player_moves_to_the_first_free_chair_and_nobody_else_shifts(drawn, mend):
    mend("0230", "move", cell="1")
    assert drawn.chairs() == AS_DRAWN | {1: ["0017", "0111", "0230"], 3: ["0042", None, "0305"]}


def test_a_player_moves_to_the_chair_that_is_named_in_a_new_cell(drawn, mend):
    mend("0230", "move", cell="4", chair="2")
    assert drawn.chairs() == AS_DRAWN | {3: ["0042", None, "0305"], 4: [None, "0230", None]}


def test_after_a_move_in_mid_block_that_whole_block_comes_from_the_new_chair(drawn, mend):
    mend("0230", "move", cell="1", turn="10")
    assert on_stub(drawn, 3, block=1) == {1: "0042", 2: "0230", 3: "0305"}
    assert on_stub(drawn, 3, block=2) == {1: "0042", 3: "0305"}
    assert on_stub(drawn, 1, block=2) == {1: "0017", 2: "0111", 3: "0230"}


def test_a_latecomer_scores_nothing_in_the_turns_missed_and_needs_no_paper_for_them(drawn, mend):
    mend("0230", "late", turn="8")
    assert on_stub(drawn, 3, block=1) == {1: "0042", 3: "0305"}
    drawn.scores("number,block 2,block 3\n0230,94,107\n0042,131,140")
    rows = drawn.rows()
    assert (rows["0230"]["total"], rows["0230"]["rank"]) == (94 + 107, 1)
    assert rows["0042"]["total"] is None
    assert drawn.chairs() == AS_DRAWN


def test_a_leaver_keeps_her_points_and_is_ranked_as_having_left(drawn, mend):
    drawn.scores("number,block 1,block 2,block 3\n0230,80,94,\n0042,120,131,140")
    assert drawn.rows()["0230"]["total"] is None
    mend("0230", "leave", turn="14")
    row = drawn.rows()["0230"]
    assert (row["total"], row["rank"], row["left_after"]) == (80 + 94, 2, 14)
    assert on_stub(drawn, 3, block=3) == {1: "0042", 3: "0305"}


def test_a_leaver_who_comes_back_gets_her_own_chair_and_misses_a_block(drawn, mend):
    mend("0230", "leave", turn="7")
    mend("0230", "late", turn="15")
    assert [on_stub(drawn, 3, block).get(2) for block in (1, 2, 3)] == ["0230", None, "0230"]
    drawn.scores("number,block 1,block 2,block 3\n0230,80,,107")
    row = drawn.rows()["0230"]
    assert (row["total"], row["left_after"]) == (80 + 107, None)


@pytest.mark.parametrize(
    ("form", "typed", "cause"),
    [
        ("move", {"cell": "3"}, "Cell 3 would have more than three players."),
        ("move", {"cell": "2", "chair": "1"}, "Chair 1 of cell 2 would have two players."),
        ("move", {"cell": "5"}, "from 1 to 4"),
        ("late", {"turn": "22"}, "from 1 to 21"),
        ("leave", {"turn": "22"}, "from 1 to 21"),
    ],
)
def test_a_change_that_cannot_be_is_refused_and_stores_nothing(drawn, mend, form, typed, cause):
    before = drawn.record
    assert cause in mend("0017", form, status=422, **typed)
    assert drawn.record == before
