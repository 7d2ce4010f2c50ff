"""The short form of benchmarks/drill.py."""

import pytest

from benchmarks.drill import crowd, kills, move, races
from benchmarks.phone_drill import phones

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("drill", "size"), [(crowd, 60), (phones, 200), (kills, 8), (races, 15), (move, 12)]
)
def test_nothing_is_lost_or_wrong(tmp_path, drill, size):
    faults = drill(tmp_path, size).faults
    assert faults == dict.fromkeys(faults, 0) != {}
