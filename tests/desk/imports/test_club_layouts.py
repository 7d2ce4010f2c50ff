"""Layouts of a season that could be misread into an official result."""

import pytest

GRID = """\
Naam;6/1/2026;13/1/2026;20/1/2026
An Peeters;450;410;400
Els De Smet;420;;390
Jan Maes;300;430;350
Wim Aerts;380;360;440
"""
EVENINGS = {
    "2026-01-06": {"An Peeters": 450, "Els De Smet": 420, "Jan Maes": 300, "Wim Aerts": 380},
    "2026-01-13": {"An Peeters": 410, "Jan Maes": 430, "Wim Aerts": 360},
    "2026-01-20": {"An Peeters": 400, "Els De Smet": 390, "Jan Maes": 350, "Wim Aerts": 440},
}


@pytest.mark.parametrize("totals", [(1260, 810, 1080, 1180), (860, 810, 780, 820)])
def test_a_standing_with_a_date_in_its_title_is_no_evening(tourney, totals):
    lines = zip(GRID.splitlines(), ("Stand op 21/1/2026", *totals), strict=True)
    said = tourney.history("\n".join(f"{line};{total}" for line, total in lines)).out
    assert "ignored: Stand op 21/1/2026" in said
    assert tourney.evenings() == EVENINGS


def test_a_running_total_beside_each_score_is_no_evening(tourney):
    table = """\
Naam;6/1/2026;;13/1/2026;;20/1/2026;
;Score;Totaal;Score;Totaal;Score;Totaal
An Peeters;450;450;410;860;400;1260
Els De Smet;420;420;;420;390;810
Jan Maes;300;300;430;730;350;1080
Wim Aerts;380;380;360;740;440;1180
"""
    assert "3 new" in tourney.history(table).out
    assert tourney.evenings() == EVENINGS
