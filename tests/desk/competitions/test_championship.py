from itertools import combinations

import pytest

from tests.support import EXAMPLES, pdf_text


@pytest.fixture
def afternoon(settled):
    """Give match n, the game after m, for which the morning's winner has not stayed."""
    settled("match next m n")
    settled("match withdraw n 0042")
    return settled


def type_block_1(tourney, source, **scores):
    scores = dict.fromkeys(["0017", "0108", "0111", "0112", "0230", "0305"], 100) | scores
    lines = "".join(f"{number},{score}\n" for number, score in scores.items())
    tourney("scores import n --source", source, tourney.file("number,block 1\n" + lines))


def together(tourney):
    found = tourney.json("standings n --together --after 7")
    return found["provisional"], [(r["rank"], r["number"], r["total"]) for r in found["rows"]]


def test_the_next_game_has_the_same_players_in_new_cells_and_is_made_once(drawn):
    drawn("match leave m 0305 --after 14")
    drawn("match next m n")
    drawn("match next m o")
    before, after = (
        {
            pair
            for cell in drawn.json(f"cells {slug}")["cells"]
            for pair in combinations(sorted(cell["players"]), 2)
        }
        for slug in "mn"
    )
    assert {number for pair in after for number in pair} == drawn.players().keys() - {"0305"}
    assert not before & after
    listed = drawn.json("match list")["matches"]
    assert [(m["name"], m["seasons"]) for m in listed] == [
        ("m, game 2", ["s", "m · 16-01-2027"]),
        ("m", ["s", "m · 16-01-2027"]),
    ]
    assert drawn.json("season 'm · 16-01-2027'")["method"] == "sum"


def test_the_games_together_are_provisional_until_both_papers_are_in(afternoon):
    type_block_1(afternoon, "sheet", **{"0230": ""})
    is_provisional, rows = together(afternoon)
    assert is_provisional
    assert rows[:2] == [(1, "0108", 470), (1, "0017", 470)]
    assert rows[-3:] == [(5, "0042", 391), (6, "0305", 288), (None, "0230", None)]

    type_block_1(afternoon, "sheet")
    type_block_1(afternoon, "strip")
    assert together(afternoon)[0] is False


def test_the_games_together_take_club_and_category_from_the_last_game(settled):
    settled("match close m")
    settled("match next m n")
    settled("players import", settled.file("number,name,club,category\n0042,An Peeters,Mol,Z"))
    for source in ("sheet", "strip"):
        settled("scores import n --source", source, EXAMPLES / "sheets.csv")
    settled("match close n")
    assert settled.rows()["0042"]["category"] == "A"
    for command in ("standings n --together", "season 'm · 16-01-2027'"):
        winner = settled.json(command)["rows"][0]
        assert (winner["number"], winner["club"], winner["category"]) == ("0042", "Mol", "Z")


def test_an_open_question_in_the_first_game_keeps_the_sum_provisional(afternoon):
    for source in ("sheet", "strip"):
        type_block_1(afternoon, source)
    afternoon("scores import m --source strip", afternoon.file("number,block 2\n0112,98"))
    text = pdf_text(afternoon.output("announce n --together --after 7 --back-to-front", "p.pdf"))
    assert "PROVISIONAL" in text
    assert "Game 1:" in text
    assert "did not play game 2" in text
    assert text.index("Wies van 't Hof") < text.index("391 points") < text.index("470 points")


def test_the_sum_says_that_a_game_was_corrected_without_posing_as_its_correction(afternoon):
    for source in ("sheet", "strip"):
        type_block_1(afternoon, source)
    afternoon("announce n --after 7")
    for source in ("sheet", "strip"):
        type_block_1(afternoon, source, **{"0017": 90})
    text = afternoon("announce n --together --after 7").out
    assert "Game 2: The scores or places were corrected" in text
    assert "This list corrects" not in text


def test_without_the_first_game_nothing_is_added_up_or_announced(afternoon):
    afternoon("match delete m")
    assert "is not here" in afternoon.refuses("announce n --together --after 7")
    assert afternoon.json("standings n --after 7")["correction"] == 0


@pytest.mark.parametrize("batches", [["mn"], ["nm"], ["m", "n"], ["n", "m"]])
def test_games_that_arrive_by_file_are_added_up_in_any_order(afternoon, laptop, batches):
    federation = laptop()
    for batch in batches:
        files = [afternoon.output(f"export {slug}", f"{slug}.json") for slug in batch]
        assert "same players" not in federation("import", *files).err
    listed = federation.json("competition list")["competitions"]
    assert {one["name"]: (one["method"], len(one["matches"])) for one in listed} == {
        "s": ("winner", 2),
        "m · 16-01-2027": ("sum", 2),
    }


def test_a_later_match_in_a_days_championship_gets_a_warning(afternoon):
    assert "“m · 16-01-2027” is over" in afternoon("match new o --date 2027-02-01 --like n").err


@pytest.mark.parametrize("season", ["2026/27", "Cup --single-entry"])
def test_a_summed_season_goes_on_after_a_first_day_of_two_games(drawn, season):
    name = season.split()[0]
    drawn("match new a --date 2027-01-16 --season", *season.split())
    drawn("season --method sum --save", name)
    drawn("match checkin a 0017 0042")
    drawn("match next a b")
    warnings = drawn("match new c --date 2027-01-23 --like b").err
    assert "“a · 16-01-2027” is over" in warnings
    assert f"“{name}” is over" not in warnings
