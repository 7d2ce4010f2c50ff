import socket
from urllib.request import urlopen

from tools.workstation import Running
from tourney.web.server import Workstation


def test_it_makes_its_database_and_serves_it_in_dutch(tourney):
    with Running(tourney.db) as server, urlopen(server.address) as response:
        assert server.address.startswith("http://127.0.0.1:")
        assert "Welkom" in response.read().decode()
    assert tourney.db.exists()


def test_commands_run_beside_it_but_a_second_workstation_does_not(tourney):
    with Running(tourney.db):
        tourney("match new m --date 2027-01-16")
        assert "already running" in tourney.refuses("serve --no-browser --port 0")


def test_a_port_that_was_asked_for_and_is_taken_is_refused(tourney):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in tourney.refuses("serve --no-browser --port", port)


def test_otherwise_it_takes_the_next_free_port(laptop):
    with (
        Workstation(laptop().desk, None, is_demo=False) as first,
        Workstation(laptop().desk, None, is_demo=False) as second,
    ):
        assert first.address != second.address


def test_the_demo_opens_on_the_samples_and_leaves_the_database_alone(tourney):
    with (
        Running(tourney.db, "demo") as server,
        urlopen(server.address + "matches/kersttornooi/") as response,
    ):
        assert response.url.endswith("/crosscheck/")
        assert "verzonnen" in response.read().decode()
    assert not tourney.db.exists()
