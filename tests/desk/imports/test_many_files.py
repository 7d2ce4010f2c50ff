"""An import keeps its index of the registry from file to file, which must change no outcome."""

import random
from dataclasses import replace
from itertools import product

import pytest

from benchmarks.federations import TODAY, Federation
from tests.sizes import sized
from tourney.desk import Desk, Upload
from tourney.desk.imports import ImportOptions
from tourney.desk.imports.import_registry import ImportRegistry
from tourney.desk.imports.match_files import import_match_files
from tourney.domain.players.directory import Spelling
from tourney.domain.players.duplicates import lookalikes_of
from tourney.domain.players.player import Player
from tourney.domain.players.recognition import RegistryIndex
from tourney.exchange.match_file import write_match_file
from tourney.store import players

NAMES = list(
    product(
        ["An", "Ann", "A.", "Jan", "Marc", "Mark", "Godelieve"],
        ["Peeters", "Peters", "Peeters-Wils", "Maes", "Van den Broeck", "Vandenbroeck"],
    )
)


def someone(rng):
    """Return a player whose id, number and name may each be those of another."""
    number = rng.choice([f"T{rng.randint(1, 40)}", f"{rng.randint(1, 40):02}"])
    player_id = f"{rng.randrange(200):08}-0000-4000-8000-000000000000"
    return Player(player_id, number, *rng.choice(NAMES), rng.choice(["Gent", "Lier"]))


def some(rng, count):
    by_number = {player.number: player for player in (someone(rng) for _n in range(count))}
    return list({player.id: player for player in by_number.values()}.values())


@pytest.mark.parametrize("seed", range(sized(1, 5)))
def test_the_players_near_a_stranger_include_every_lookalike(seed):
    rng = random.Random(seed)
    first, *later = (replace(someone(rng), id=str(n)) for n in range(150))
    index, found = RegistryIndex([first], []), 0
    for stranger in later:
        everyone = lookalikes_of([stranger], index.players)
        assert lookalikes_of([stranger], index.near([stranger])) == everyone
        found += len(everyone)
        index.add(stranger)
    assert found


@pytest.mark.parametrize("seed", range(sized(2, 4)))
def test_a_kept_index_gives_what_a_fresh_one_for_each_file_gives(seed, tmp_path, monkeypatch):
    rng, desk = random.Random(seed), Desk(tmp_path / "club.db")
    federation, members, files = Federation.of(1), some(rng, 12), []
    with desk.writing() as tx:
        players.save(tx.db, members)
    regulars = some(rng, 12)
    for n in range(25):
        match, _present = federation.evening(f"m{n % 20}", TODAY, 0)
        present = [*rng.sample(regulars, 3), replace(rng.choice(members), first_name="Annelies")]
        present = {p.number: p for p in {p.id: p for p in [*present, *some(rng, 2)]}.values()}
        record = federation.closed(match, list(present.values()))
        files.append(Upload(f"{n}.json", write_match_file(record)))

    def outcome(answers):
        numbers = iter(range(1000, 2000))
        new_id = lambda: f"{next(numbers):08}-0000-4000-8000-000000000000"  # noqa: E731
        monkeypatch.setattr("tourney.desk.imports.entrants.new_id", new_id)
        return import_match_files(desk, files, ImportOptions(answers=answers, trial=True))

    asked = outcome({}).questions
    answers = {key: rng.choice([*question.options]) for key, question in asked.items()}
    kept = outcome(answers)
    assert kept.new
    assert kept.questions
    monkeypatch.setattr(
        "tourney.desk.imports.match_files.ImportRegistry", lambda _tx: None
    )  # Without one, each file reads the registry for itself.
    assert outcome(answers) == kept


def test_the_index_follows_every_write(drawn):
    def require_true():
        index = registry.index()
        assert index.players == players.load(tx.db)
        fresh = RegistryIndex(index.players, []).directory
        for player in index.players:
            assert index.directory.named(player.name) == fresh.named(player.name)

    with drawn.desk.writing() as tx:
        gone, other, *_rest = players.load(tx.db)
        players.delete(tx.db, gone)
        registry = ImportRegistry(tx)
        registry.add([Player("new", "T1", "Zoë", "Zand")])
        require_true()
        registry.add([gone])
        require_true()
        registry.change(replace(other, first_name="Godelieve"))
        require_true()
        registry.learn([Spelling(gone.id, "", "Oude Naam", "")])
        assert registry.index().directory.named("Oude Naam") == [gone]
