from itertools import combinations

import pytest

from tourney.desk.players import wishes


def enrol(tourney, clubs, option="--clubs-apart"):
    """Check in a player for each letter, which names the club. The strongest comes first."""
    rows = [
        f"{n};Speler {chr(65 + n)}{chr(97 + n)};{club};{99 - n}" for n, club in enumerate(clubs)
    ]
    tourney("players import", tourney.file("\n".join(["number;name;club;strength", *rows])))
    tourney(f"match new m --date 2027-01-16 {option}")
    tourney("match checkin m --all")


def clubmates(tourney, cells):
    club = {number: player["club"] for number, player in tourney.players().items()}
    pairs = (pair for cell in cells for pair in combinations(cell["players"], 2))
    return sum(club[one] == club[other] != "" for one, other in pairs)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("clubs", "unavoidable"), [("ABCDABCDABCD", 0), ("AAAAAABBCCDD", 2)])
def test_only_the_clubmates_that_cannot_be_parted_are_left(tourney, seed, clubs, unavoidable):
    enrol(tourney, clubs)
    drawn = tourney.json(f"draw m --seed {seed}")
    assert drawn["clubmates"] == clubmates(tourney, drawn["cells"]) == unavoidable
    assert tourney("cells m").out.count("are both of A") == unavoidable


def test_clubs_count_before_earlier_cell_mates_and_after_a_wish(tourney):
    enrol(tourney, "ABAB")
    first = sorted(cell["players"] for cell in tourney.json("draw m --seed 1")["cells"])
    assert first == [["0", "3"], ["1", "2"]]
    tourney("match new n --date 2027-01-23 --like m")
    tourney("match checkin n --all")
    assert [tourney.json("draw n")[key] for key in ("clubmates", "repeats")] == [0, 2]
    wishes.keep_apart(tourney.desk, tourney.id_of("0"), tourney.id_of("3"))
    assert tourney.json("draw n")["clubmates"] == 2


def test_a_latecomer_is_kept_from_clubmates_too(tourney):
    enrol(tourney, "ABCDA")
    tourney("match withdraw m 4")
    for seed in range(4):
        tourney(f"draw m --seed {seed}")
        tourney("match checkin m 4")
        assert tourney.json("cells m")["clubmates"] == 0
        tourney("match undo m")


def test_without_the_tick_clubs_are_not_looked_at(tourney):
    enrol(tourney, "AAAA", option="")
    assert tourney.json("draw m")["clubmates"] is None


@pytest.mark.parametrize(("club", "is_told"), [("A", True), ("C", False)])
def test_a_latecomer_who_must_sit_with_a_clubmate_is_pointed_out(tourney, club, is_told):
    enrol(tourney, "ABAB")
    tourney("draw m --seed 1")
    tourney("players import", tourney.file(f"number;name;club\n9;Late Komer;{club}"))
    assert ("are both of" in tourney("match checkin m 9").err) == is_told
