"""A match in the bin counts for nothing and can come back, and unused players can be deleted."""

import pytest


@pytest.fixture
def closed(settled):
    settled("match close m")
    settled("match new n --date 2027-01-23 --season s --strength-from-results")
    settled("match checkin n --all")
    return settled


def test_it_counts_for_no_season_cell_mate_or_strength_until_it_is_back(closed):
    def traces():
        return [closed.json(c) for c in ("draw n --seed 7", "season s", "players show 0042")]

    before = traces()
    closed("match delete m")
    draw, season, career = traces()
    assert (season["rows"], career["results"]) == ([], [])
    (cell,) = (cell["players"] for cell in draw["cells"] if "0042" in cell["players"])
    assert {mate["number"] for mate in career["cell_mates"]} == set(cell) - {"0042"}
    assert (draw["repeats"], {cell["strength"] for cell in draw["cells"]}) == (0, {None})
    assert [match["id"] for match in closed.json("match list")["matches"]] == ["n"]
    assert [match["id"] for match in closed.json("match list --deleted")["matches"]] == ["m"]
    assert "in the bin" in closed.refuses("standings m")
    closed("verify")
    closed("match undelete m")
    assert traces() == before
    assert "no match" in closed.refuses("match undelete m")


def test_its_short_name_can_be_used_again(closed):
    closed("match delete m")
    assert "m-2" in closed("match new m --date 2027-03-01").err
    closed("match undelete m-2")
    assert closed.totals("m-2")["0042"] == 391


def test_a_match_file_does_not_bring_it_back_unnoticed(closed):
    file = closed.output("export m", "m.json")
    closed("match delete m")
    assert "in the bin" in closed("import", file).err
    assert closed.season() == {}


def test_an_old_result_in_the_bin_can_be_imported_anew(tourney):
    tourney.result("r1", "name;total\nBo Claes;400")
    tourney("match delete r1")
    tourney.result("r1", "name;total\nBo Claes;400")
    assert tourney.season()["Bo Claes"]["played"] == 1


def test_forgetting_reaches_the_bin(closed):
    closed("match reopen m --reason 'Elif Şahin counted again'")
    closed("match delete m")
    closed("players forget 0230")
    assert "Şahin".encode() not in closed.db.read_bytes()


def test_a_second_match_of_one_name_and_date_gets_a_warning(tourney):
    assert not tourney("match new a --date 2027-01-16 --name Clubavond").err
    assert not tourney("match new b --date 2027-01-23 --name Clubavond").err
    assert "another “clubavond”" in tourney("match new c --date 16/1/27 --name clubavond").err


def test_only_a_player_who_is_in_no_match_can_be_deleted(closed):
    closed("players import", closed.file("number;name\n9;Bo Claes"))
    closed("players delete 9")
    assert "9" not in closed.players()
    closed("match withdraw n 0042")
    closed("match delete m")
    assert "in the bin" in closed.refuses("players delete 0042")


def test_a_player_who_was_checked_in_by_mistake_can_be_deleted(closed, laptop):
    closed("players import", closed.file("number;name\n9;Bo Claes"))
    closed("match checkin n 9")
    closed("match withdraw n 9")
    closed("players delete 9")
    assert len(closed.players()) == 7
    assert "not in the registry" in closed.refuses("match undo n")
    closed("players import", closed.file("number;name\n9;Cis Aerts"))
    closed("verify")
    other = laptop()
    other("import", closed.output("export n", "n.json"))
    assert other.totals("n").keys() == closed.totals("n").keys()
