import pytest


@pytest.fixture
def played(tourney):
    """Give an installation whose season s has two old results."""
    tourney.result("day-1", "name,club,category,total\nAn,Gent,A,100\nBo,Lier,B,80\nCas,Lier,B,50")
    tourney.result("day-2", "name,total\nAn,120\nBo,200")
    return tourney
