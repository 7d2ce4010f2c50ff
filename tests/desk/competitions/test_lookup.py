"""Looking one competition up reads only its own matches, which must change nothing about it."""

import random

import pytest

from benchmarks.federations import TODAY, Federation
from tourney.desk import Desk
from tourney.desk.competitions import lookup
from tourney.domain.competitions.rules import Rules
from tourney.domain.record.competition_names import competition_key
from tourney.store import competitions, matches
from tourney.store.competitions import StoredCompetition

NAMES = ["2026-2027", "2026/27", "26-27", "Cup", "CUP", "Beker 'É'", "beker e", "7", "Ranking", ""]


@pytest.mark.parametrize("seed", range(5))
def test_one_competition_is_as_it_is_among_all(seed, tmp_path):
    rng, federation = random.Random(seed), Federation.of(1)
    with Desk(tmp_path / "club.db").writing() as tx:
        competitions.save(
            tx.db, "Ranking", StoredCompetition(Rules(every_match=True), "Ranking", "malino")
        )
        competitions.save(tx.db, "Empty", StoredCompetition(Rules(), "Empty", "malino"))
        competitions.save(tx.db, "cup", StoredCompetition(Rules(guests=False)))
        for n in range(20):
            match, _present = federation.evening(f"m{n}", TODAY.replace(day=rng.randint(1, 4)), 0)
            matches.save(tx.db, match.with_competitions(rng.sample(NAMES, rng.randint(0, 3))))
            competitions.set_taken_out_of(tx.db, match, rng.choice([[], ["ranking"]]))
            tx.db.table("match").update(match.id, {"in_bin": rng.random() < 0.3})
        among_all = {competition_key(one.name): one for one in lookup.every(tx)}
        assert len(among_all) > 3
        for name in [*NAMES, "empty", "unknown"]:
            assert lookup.look_up(tx, name) == among_all.get(competition_key(name))
