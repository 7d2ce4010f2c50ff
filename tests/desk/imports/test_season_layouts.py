"""A season that is written in any of many layouts is read back as the same matches."""

import random

import pytest

from tests.exchange.seasons import in_columns, in_sheets, made_up_season
from tests.sizes import sized


@pytest.mark.parametrize("layout", [in_columns, in_sheets])
@pytest.mark.parametrize("seed", range(sized(8, 60)))
def test_a_season_is_read_back_as_it_was_written(tourney, layout, seed):
    chance = random.Random(seed)
    season = made_up_season(chance)
    content, options = layout(season, chance)
    tourney("history --season 2025-2026", tourney.file(content), *options)
    assert tourney.evenings() == {
        str(day): {" ".join(name): total for name, total in own.items()}
        for day, own in season.totals.items()
    }
    assert tourney.maxima() == {str(day): season.maxima.get(day) for day in season.totals}
    assert len(tourney.players()) == len(season.players)

    content, options = in_columns(season, chance)
    again = tourney("history --season 2025-2026", tourney.file(content), *options)
    assert "0 new, 0 changed" in again.out
