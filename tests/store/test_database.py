import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support import ROOT, run_sql
from tourney.desk import Desk
from tourney.desk.core.transaction import new_id
from tourney.desk.players import registry
from tourney.domain.players.player import Player
from tourney.store import database, players


def test_the_one_file_holds_everything(settled):
    assert run_sql(settled.db, "PRAGMA journal_mode") == [("delete",)]
    assert [path.name for path in settled.folder.glob("club.db*")] == ["club.db"]


def test_work_that_fails_halfway_leaves_nothing(tourney):
    def fail_halfway():
        with tourney.desk.writing() as tx:
            players.save(tx.db, [Player(new_id(), "1", "An", "Peeters")])
            raise KeyError

    with pytest.raises(KeyError):
        fail_halfway()
    assert tourney.players() == {}


def test_writers_wait_their_turn_even_to_make_the_file(first_use):
    def add(n):
        registry.save_player(Desk(first_use.db), Player(new_id(), "", "", f"Speler {n}"))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, range(40)))
    assert set(first_use.players()) == {f"T{n}" for n in range(1, 41)}


def assert_refused_untouched(tourney, cause):
    before = tourney.db.read_bytes()
    assert cause in tourney("match new x --date 2027-01-16", status=1).err
    assert tourney.db.read_bytes() == before


def test_a_newer_database_is_left_alone(drawn):
    run_sql(
        drawn.db, "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('tourney', 'z')"
    )
    assert_refused_untouched(drawn, "newer Tourney")


def test_another_programs_database_is_left_alone(first_use):
    run_sql(first_use.db, "CREATE TABLE recipes (name)")
    assert_refused_untouched(first_use, "not a Tourney database")


def test_a_file_that_is_no_database_is_left_alone(tourney):
    tourney.db.write_text("number,name\n" * 100)
    assert_refused_untouched(tourney, "not a Tourney database")


def test_a_damaged_database_is_called_so(drawn):
    drawn.db.write_bytes(drawn.db.read_bytes()[:6000])
    assert_refused_untouched(drawn, "damaged")
    assert_refused_untouched(drawn, "restore --newest")


def test_a_read_only_database_can_be_looked_at(drawn):
    content = bytearray(drawn.db.read_bytes())
    content[18] = 3  # the header's own mark for read-only, which binds an administrator too
    drawn.db.write_bytes(content)
    assert_refused_untouched(drawn, "it is read-only.\n  Allow writing")
    assert len(drawn.players()) == 7


@pytest.mark.parametrize("command", ["match new x --date 2027-01-16", "backup", "restore"])
def test_a_locked_database_says_so_after_waiting(drawn, monkeypatch, command):
    drawn("backup", copy := drawn.folder / "copy.db")
    monkeypatch.setattr(database, "LOCK_TIMEOUT", 0.05)
    with closing(sqlite3.connect(drawn.db)) as other:
        other.execute("BEGIN EXCLUSIVE")
        reason = drawn(command, *[copy] * (" " not in command), status=1).err
    assert "keeps it locked.\n  Close that program" in reason


def test_a_full_disk_stores_nothing_and_a_failed_snapshot_is_only_a_warning(drawn, monkeypatch):
    def connect_to_a_full_disk(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options)
        if arguments[0] != ":memory:":
            connection.execute("PRAGMA max_page_count = 1")
        return connection

    file = drawn.file("name\n" + "".join(f"Speler {n}\n" for n in range(300)))
    monkeypatch.setattr(sqlite3, "connect", connect_to_a_full_disk)
    reason = drawn.refuses("players import", file)
    assert "No snapshot could be made" in reason
    assert "the disk is full" in reason
    assert "Make room" in reason


def test_no_query_numbers_its_placeholders():
    """Python 3.12.0 to 3.12.3 take ?1 for a named placeholder, and warn of it."""
    modules = (ROOT / "tourney" / "store").rglob("*.py")
    assert [path.name for path in modules if re.search(r"\?[0-9]", path.read_text("utf-8"))] == []
