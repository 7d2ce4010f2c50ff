"""What a running workstation remembers must follow every write, whoever makes it."""

import shutil

from tests.support import EXAMPLES
from tourney.desk import Desk, matches
from tourney.desk.players import registry
from tourney.desk.referee import words


def remembered(desk):
    return {
        "match list": matches.every_match(desk),
        "registry": registry.everyone(desk)[0],
        "outline": matches.outline(desk, "m"),
        "cross-check": matches.crosscheck(desk, "m"),
        "dictionary": words.current_dictionary(desk),
    }


def renewed_by(tourney, *command):
    """Name what a workstation reads anew after another process has run this command."""
    workstation = Desk(tourney.db)
    before = remembered(workstation)
    tourney(*command)
    return {name for name, value in remembered(workstation).items() if value is not before[name]}


def test_a_write_makes_stale_what_was_read_from_its_part_of_the_file(drawn):
    assert renewed_by(drawn, "standings m") == set()
    sheets = ("scores import m --source sheet", EXAMPLES / "sheets.csv")
    assert renewed_by(drawn, *sheets) == {"cross-check"}
    assert renewed_by(drawn, "words decide XYZZY allow --reason r") == {"dictionary"}
    assert renewed_by(drawn, "scores tops m 30") == {"match list", "outline", "cross-check"}


def test_a_new_player_makes_the_registry_stale(drawn):
    members = drawn.file("number;name\n0999;Zoë Zand")
    assert renewed_by(drawn, "players import", members) >= {"registry", "outline", "cross-check"}


def test_a_write_that_is_rolled_back_makes_nothing_stale(drawn):
    trial = ("scores import m --source sheet --dry-run", EXAMPLES / "sheets.csv")
    assert renewed_by(drawn, *trial) == set()


def test_another_copy_with_as_many_entries_is_not_taken_for_the_one_that_was_read(drawn, laptop):
    other, workstation = laptop(), Desk(drawn.db)
    shutil.copy(drawn.db, other.db)
    drawn("scores rule m 0017 --block 1 --score 100 --reason r")
    other("scores rule m 0017 --block 1 --score 120 --reason r")
    player = drawn.id_of("0017")
    assert matches.crosscheck(workstation, "m").verdicts[player][0].score == 100
    shutil.copy(other.db, drawn.db)
    assert matches.crosscheck(workstation, "m").verdicts[player][0].score == 120
