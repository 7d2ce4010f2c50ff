import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tourney.desk import Desk, registry
from tourney.desk.workspace import new_id
from tourney.domain.players import Player
from tourney.store import players


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


@pytest.mark.parametrize(
    "table", ["change", "reading", "ruling", "tops", "announcement", "reopening"]
)
def test_a_journal_is_only_ever_added_to(settled, table):
    settled("scores tops m 30")
    settled("scores rule m 0042 --block 1 --score 1 --reason why")
    settled("match close m")
    settled("match reopen m --reason why")
    for sql in (f"DELETE FROM {table}", f"UPDATE {table} SET stamp = ''"):
        with pytest.raises(sqlite3.IntegrityError, match="only ever added to"):
            run_sql(settled.db, sql)


def test_the_one_file_holds_everything(settled):
    assert run_sql(settled.db, "PRAGMA journal_mode") == [("delete",)]
    assert [path.name for path in settled.folder.glob("club.db*")] == ["club.db"]


def test_work_that_fails_halfway_leaves_nothing(tourney):
    def fail_halfway():
        with tourney.desk.writing() as sitting:
            players.save(sitting.db, [Player(new_id(), "1", "An", "Peeters")])
            raise KeyError

    with pytest.raises(KeyError):
        fail_halfway()
    assert tourney.players() == {}


def test_writers_wait_their_turn_even_to_make_the_file(tourney):
    def add(n):
        registry.save_player(Desk(tourney.db), Player(new_id(), "", "", f"Speler {n}"))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, range(40)))
    assert set(tourney.players()) == {f"T{n}" for n in range(1, 41)}


def assert_refused_untouched(tourney, cause):
    before = tourney.db.read_bytes()
    assert cause in tourney("match new x --date 2027-01-16", status=1).err
    assert tourney.db.read_bytes() == before


def test_a_newer_database_is_left_alone(drawn):
    run_sql(
        drawn.db, "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('tourney', 'z')"
    )
    assert_refused_untouched(drawn, "newer Tourney")


def test_another_programs_database_is_left_alone(tourney):
    run_sql(tourney.db, "CREATE TABLE recipes (name)")
    assert_refused_untouched(tourney, "not a Tourney database")


def test_a_file_that_is_no_database_is_left_alone(tourney):
    tourney.db.write_text("number,name\n" * 100)
    assert_refused_untouched(tourney, "not a Tourney database")


def test_a_damaged_database_is_called_so(drawn):
    drawn.db.write_bytes(drawn.db.read_bytes()[:6000])
    assert_refused_untouched(drawn, "damaged")
