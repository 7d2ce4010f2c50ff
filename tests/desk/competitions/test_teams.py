from tests.support import table_in

HEADER = "number,name,club,team,total\n"


def meet(tourney, day, *teams):
    """Import a meeting in which the players finish in this order. Each is a club and a label."""
    lines = (
        f"{day}{at},{chr(58 + 7 * day + at) * 5},{team},{900 - at}\n"
        for at, team in enumerate(teams)
    )
    tourney.result(f"day-{day}", HEADER + "".join(lines))


def teams(tourney, options):
    found = tourney.json(f"season s --by teams {options}")["teams"]
    return [(team["rank"], team["team"], team["points"]) for team in found]


def test_a_club_that_wins_two_of_three_meetings_comes_first(tourney):
    meet(tourney, 1, "Gent,", "Lier,")
    meet(tourney, 2, "Lier,", "Mol,", "Aalst,", "Gent,")
    meet(tourney, 3, "Gent,", "Lier,", "Mol,")
    assert teams(tourney, "--team 1") == [
        (1, "Gent", 2),
        (2, "Lier", 3),
        (3, "Mol", 5),
        (None, "Aalst", None),
    ]
    assert teams(tourney, "--team 1 --team-best 1")[:3] == [
        (1, "Gent", 1),
        (1, "Lier", 1),
        (3, "Mol", 2),
    ]
    header, gent, *_others = table_in(tourney.output("season s --by teams --team 1", "t.xlsx"))
    assert dict(zip(header, gent, strict=True)) == {
        "Place": 1,
        "Team": "Gent",
        "Sum of places": 2,
        "01/01": 1,
        "02/01": 4,
        "03/01": 1,
        "Remark": None,
    }


def test_a_label_splits_a_club_and_a_bare_number_stays_within_it(tourney):
    meet(tourney, 1, "Gent,2", "Lier,2", "Gent,Gent 2", "Lier,2", "Gent,", "Lier,De Uilen")
    assert teams(tourney, "--team 2") == [
        (1, "Gent 2", 4),
        (2, "Lier 2", 6),
        (None, "De Uilen", None),
        (None, "Gent", None),
    ]
    by_clubs = tourney.json("standings day-1 --by clubs")["clubs"]
    assert [(club["club"], club["places"]) for club in by_clubs] == [("Gent", 9), ("Lier", 12)]


def test_a_label_is_part_of_the_result_and_travels_with_it(settled, laptop):
    settled("match team m Oost 0042 0017 0111")
    settled("match close m")
    assert "closed" in settled.refuses("match team m West 0042")
    federation = laptop()
    federation("import", settled.output("export m", "m.json"))
    winner = federation.json("standings m --by teams")["teams"][0]
    assert (winner["team"], winner["places"]) == ("Oost", 7)

    settled("match reopen m --reason team")
    settled("match team m West 0042")
    assert "(A, Oost) → " in settled("match close m").out


def test_the_member_list_for_clubs_takes_the_labels_along(tourney, laptop):
    tourney("players import", tourney.file("number,name,club,team\n42,An Maes,Gent,2"))
    club = laptop()
    club("players import", tourney.output("players export", "members.csv"))
    club.result("day-1", "number,total\n42,300")
    assert teams(club, "--team 1") == [(1, "Gent 2", 1)]
