import random
import re

import pytest

from tools.made_up import create_club


@pytest.fixture
def reversal(tourney):
    """Give a match of 30 in which the second block turns the order of the first upside down."""
    create_club(tourney.desk, 30, random.Random(1))
    for command in ("match new m --date 2027-01-16", "match checkin m --all", "draw m"):
        tourney(command)
    lines = (f"{number},{100 + at},{160 - 2 * at}" for at, number in enumerate(tourney.players()))
    tourney.scores("number,block 1,block 2\n" + "\n".join(lines))
    return tourney


def lines_in(page):
    return re.findall(r"<title>[^<]*: (\d+) → (\d+)</title>", page.text)


def test_the_chart_shows_the_first_eight_and_the_chosen_player(reversal, visit):
    visitor, path = visit(reversal), "/matches/m/rankings/chart?after=14"
    leaders = [(str(31 - place), str(place)) for place in range(1, 9)]
    assert lines_in(visitor.get(path)) == leaders

    first, *_others, last = map(reversal.id_of, reversal.players())
    assert lines_in(visitor.get(f"{path}&player={last}")) == [*leaders, ("1", "30")]
    assert lines_in(visitor.get(f"{path}&player={first}")) == leaders
    assert "no place on this list" in visitor.get(f"{path}&player=nobody").text
