from tests.support import pdf_text


def test_seven_players_sit_in_cells_of_three_two_and_two(drawn):
    draw = drawn.json("draw m --seed 7")
    assert (draw["seed"], draw["repeats"]) == (7, 0)
    assert sorted(len(cell["players"]) for cell in draw["cells"]) == [2, 2, 3]
    assert {cell["players"][0] for cell in draw["cells"]} == {"0042", "0017", "0108"}


def test_the_cross_check_finds_two_conflicts_and_a_missing_strip(worked):
    report = worked.json("check m", status=1)
    assert report["counts"] == {"missing": 0, "single": 1, "agreed": 18, "conflict": 2, "ruled": 0}
    keys = ("number", "block", "kind", "sheet", "strip", "hint")
    assert sorted(tuple(problem[key] for key in keys) for problem in report["problems"]) == [
        ("0017", 2, "conflict", 131, 113, "transposed"),
        ("0230", 2, "conflict", 94, 174, "running-total"),
        ("0305", 3, "single", 100, None, None),
    ]
    assert worked.json("check m --after 7")["problems"] == []


def test_the_first_standings_are_firm(worked):
    standings = worked.json("standings m --after 7")
    assert (standings["after"], standings["provisional"]) == (7, False)
    assert [row["rank"] for row in standings["rows"]] == [1, 2, 2, 4, 5, 6, 7]


def test_the_last_standings_are_provisional(worked):
    standings = worked.json("standings m")
    assert (standings["after"], standings["provisional"]) == (21, True)
    assert [row["total"] for row in standings["rows"]] == [391, 370, 370, 342, 300, 281, 188]
    assert [row["rank"] for row in standings["rows"]] == [1, 2, 2, 4, 5, 6, 7]
    winner = {"number": "0042", "name": "An Peeters", "club": "Gent", "blocks": [120, 131, 140]}
    winner |= {"percent": None, "percent_of_winner": 100.0}
    assert winner.items() <= standings["rows"][0].items()


def test_the_printed_list_is_stamped_and_says_what_is_awaited(worked):
    worked("standings m -o", worked.folder / "list.pdf", lang=None)
    text = pdf_text(worked.folder / "list.pdf")
    assert "VOORLOPIG" in text
    assert "Het tweede papier ontbreekt nog – deel 3: Wies van 't Hof." in text


def test_closing_is_refused_naming_those_three_until_they_are_settled(worked):
    reason = worked.refuses("match close m")
    assert [number for number in worked.players() if number in reason] == ["0230", "0017", "0305"]
    worked("scores rule m 0017 --block 2 --score 131 --reason", "the strip was miscopied")
    worked.scores("number,block 2,block 3\n0230,94,\n0305,,100", "strip")
    worked("check m")
    worked("match close m")
    assert worked.json("standings m")["provisional"] is False
