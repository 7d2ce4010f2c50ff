"""These fixtures give each test its own installations, at several stages of a match day."""

import itertools
from threading import Event

import pytest
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from tests.support import EXAMPLES, Tourney
from tests.visitor import Visitor
from tourney.language import set_language
from tourney.web.app import create_app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    """Start every test in English, whatever language the test before it chose."""
    set_language("en")


@pytest.fixture(autouse=True)
def pretended_wake_lock(monkeypatch):
    """Leave the power settings of the computer that runs the tests alone."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")


@pytest.fixture
def laptop(tmp_path, capfd):
    """Give a function that makes an installation with a database of its own."""
    numbers = itertools.count(1)
    return lambda: Tourney(tmp_path / f"laptop-{next(numbers)}", capfd)


@pytest.fixture
def tourney(laptop):
    """Give one installation that has no data yet."""
    return laptop()


@pytest.fixture
def drawn(tourney):
    """Give an installation in which the seven example players are drawn for match m."""
    tourney("players import", EXAMPLES / "players.csv")
    tourney("match new m --date 2027-01-16 --season s")
    tourney("match checkin m --all")
    tourney("draw m --seed 7")
    return tourney


@pytest.fixture
def worked(drawn):
    """Give the drawn match with both papers in, which leaves two conflicts and a missing strip."""
    drawn("scores import m --source sheet", EXAMPLES / "sheets.csv")
    drawn("scores import m --source strip", EXAMPLES / "strips.csv")
    return drawn


@pytest.fixture
def settled(drawn):
    """Give the drawn match with all papers in, and with sheets and strips that agree."""
    for source in ("sheet", "strip"):
        drawn("scores import m --source", source, EXAMPLES / "sheets.csv")
    return drawn


@pytest.fixture
def evening(tourney):
    """Give an installation with the example players, and a club evening m with totals only."""
    tourney("players import", EXAMPLES / "players.csv")
    tourney("match new m --date 2027-01-16 --season s --single-entry --breaks ''")
    return tourney


@pytest.fixture
def gathered(tourney):
    """Give a function that makes match m of Woordspel or Rondo, and draws its first round."""

    def gather(game, players="--all"):
        tourney("players import", EXAMPLES / "players.csv")
        tourney(f"match new m --date 2027-01-16 --game {game}")
        tourney(f"match checkin m {players}")
        tourney("round draw m --seed 1")
        return tourney

    return gather


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Keep compiled templates for the whole run, because each new app would compile them again."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def visit(compiled_templates):
    """Give a function that starts the web app on a Tourney's desk, and returns its visitor."""
    halls = []

    def visitor(tourney, lang="en"):
        found = Visitor(create_app(tourney.desk, hall_addresses=["127.0.0.1"], stop=Event()))
        found.app.jinja_env.bytecode_cache = compiled_templates
        found.send("/settings", language=lang)
        halls.append(found.hall)
        return found

    yield visitor
    for hall in halls:
        hall.close()
