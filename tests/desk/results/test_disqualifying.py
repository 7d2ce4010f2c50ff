import pytest

from tests.support import EXAMPLES, pdf_text

OUT = "match disqualify m 0042 --reason 'used a word list'"


def test_a_disqualified_player_is_last_without_a_result_until_that_is_undone(settled):
    before = settled.rows()
    settled(OUT)
    *others, last = settled.rows().values()
    assert (last["number"], last["disqualified"]) == ("0042", True)
    assert (last["rank"], last["total"], last["blocks"]) == (None, None, [None] * 3)
    assert [row["rank"] for row in others] == [1, 1, 3, 4, 5, 6]
    assert others[0]["percent_of_winner"] == 100
    for options in ("", "--back-to-front", "--by categories"):
        text = pdf_text(settled.output(f"standings m {options}", "s.pdf"))
        assert "disqualified" in text.lower()
        assert "word list" not in text
    settled("match reinstate m 0042")
    assert settled.rows() == before
    assert "is not disqualified" in settled.refuses("match reinstate m 0042")


def test_no_scores_are_awaited_and_the_match_counts_for_nothing(drawn, laptop):
    lines = (EXAMPLES / "sheets.csv").read_text().splitlines()
    drawn.scores("\n".join(line for line in lines if not line.startswith("0042")))
    drawn(OUT)
    drawn("match close m")
    assert "An Peeters" not in drawn.season()
    assert drawn.json("players show 0042")["results"][0]["disqualified"]
    assert "is closed" in drawn.refuses("match reinstate m 0042")

    federation = laptop()
    federation("import", drawn.output("export m", "m.json"))
    federation("verify")
    assert federation.rows() == drawn.rows()


def test_a_list_that_went_out_is_marked_both_ways(settled, visit):
    def stamps():
        page = visit(settled).get("/matches/m/standings/").text
        return page.count("(replaced)"), page.count("(being corrected)")

    settled("announce m")
    settled(OUT)
    assert stamps() == (0, 1)
    assert "disqualified" in settled("announce m").out.partition("What changed")[2]
    settled("match reinstate m 0042")
    assert stamps() == (1, 1)


def test_the_line_on_the_stub_stays_and_may_be_left_empty(drawn):
    cell = next(cell for cell, players in drawn.cells().items() if "0042" in players)
    drawn(OUT)
    stub = drawn.open(cell)
    assert stub.asked[0].remark == "disqualified"
    assert drawn.save(stub, "", *["90"] * (len(stub.asked) - 1)) == len(stub.asked) - 1


def test_opponents_keep_their_results_and_the_player_is_not_drawn_again(gathered):
    tourney = gathered("woordspel", "0042 0017 0108 0111")
    (loser, winner), _other = (t["players"] for t in tourney.json("round show m")["tables"])
    for table in (1, 2):
        for paper in ("first", "second"):
            tourney(f"round paper m {table} {paper} 300 350")
    tourney(f"match disqualify m {loser} --reason cheating")
    row = tourney.rows()[winner]
    assert (row["wins"], row["difference"], list(tourney.rows())[-1]) == (1, 50, loser)
    drawn = tourney.json("round draw m")
    assert loser not in [*drawn["byes"], *drawn["tables"][0]["players"]]
    assert len(drawn["tables"]) == 1


@pytest.fixture
def two_games(settled):
    """Give a day whose game n has the same scores as game m."""
    settled("match next m n")
    for source in ("sheet", "strip"):
        settled("scores import n --source", source, EXAMPLES / "sheets.csv")
    return settled


def together(tourney):
    return {row["number"]: row for row in tourney.json("standings n --together")["rows"]}


def championship(tourney):
    """Close both games, and return each player's points in the day's competition."""
    for game in "mn":
        tourney(f"match close {game}")
    return {row["number"]: row["points"] for row in tourney.json("season 'm · 16-01-2027'")["rows"]}


@pytest.mark.parametrize(("game", "nth", "games"), [("m", 1, [None, 391]), ("n", 2, [391, None])])
def test_in_a_day_of_games_only_that_game_is_lost(two_games, game, nth, games):
    two_games(f"match disqualify {game} 0042 --reason cheating")
    row = together(two_games)["0042"]
    assert (row["games"], row["total"], row["disqualified"]) == (games, 391, False)
    assert f"disqualified in game {nth}" in two_games("standings n --together").out
    assert championship(two_games)["0042"] == 391


def test_whoever_is_disqualified_in_every_game_of_a_day_has_no_result(two_games):
    for game in "mn":
        two_games(f"match disqualify {game} 0042 --reason cheating")
    *_others, last = together(two_games).values()
    assert (last["number"], last["disqualified"]) == ("0042", True)
    assert (last["rank"], last["total"]) == (None, None)
    assert "0042" not in championship(two_games)


def test_a_match_without_anyone_left_cannot_be_closed(settled):
    for number in settled.players():
        settled(f"match disqualify m {number} --reason all")
    assert "nobody to rank" in settled.refuses("match close m")


def test_it_is_done_and_undone_on_screen_and_needs_a_reason(settled, visit):
    visitor, an = visit(settled), settled.id_of("0042")
    path = f"/matches/m/disqualifications/?player={an}"
    assert "Give a reason" in visitor.send(path, status=422).text
    assert "a phone" in visitor.send(path, reason="a phone").text
    assert settled.rows()["0042"]["disqualified"]
    visitor.send(path, "undo-", pressed=an)
    assert settled.rows()["0042"]["rank"] == 1
