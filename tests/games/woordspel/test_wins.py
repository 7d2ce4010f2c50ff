"""The ranking of a Woordspel tournament, through `standings`."""


def test_the_standings_after_a_round_take_no_later_round_into_account(gathered):
    def results(options=""):
        rows = tourney.rows(options)
        return {number: (row["wins"], row["difference"]) for number, row in rows.items()}

    tourney = gathered("woordspel", "0042 0017 0108 0111")
    for table, scores in enumerate(["350 300", "310 310"], 1):
        for paper in ("first", "second"):
            tourney(f"round paper m {table} {paper} {scores}")
    after_one = results()
    assert [*after_one.values()] == [(1, 50), (0.5, 0), (0.5, 0), (0, -50)]

    tourney("round draw m --seed 1")
    for paper in ("first", "second"):
        tourney(f"round paper m 1 {paper} 400 200")
    assert results("--after 1") == after_one
