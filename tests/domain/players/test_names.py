import pytest

from tourney.domain.players.names import NameOrder, split_name
from tourney.domain.players.player import Player, alphabetical, search

NAMES = [
    "Eva Van den Broeck",
    "Jo Vandaele",
    "Mia D'Hondt",
    "Wies van 't Hof",
    "Elif Şahin",
    "Bo Claes",
]
PLAYERS = [Player(name, f"{n:04}", *split_name(name)) for n, name in enumerate(NAMES, 1)]


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Daniël Van den Broeck", ("Daniël", "Van den Broeck")),
        ("Anne Marie Peeters", ("Anne Marie", "Peeters")),
        ("Peeters, An", ("An", "Peeters")),
        ("Jan S. Maes", ("Jan S.", "Maes")),
        ("Oma", ("", "Oma")),
    ],
)
def test_a_whole_name_is_split_where_the_last_name_starts(name, parts):
    assert split_name(name) == parts


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (NameOrder.BELGIAN, "Claes, D'Hondt, Şahin, Vandaele, Van den Broeck, van 't Hof"),
        (NameOrder.DUTCH, "Van den Broeck, Claes, van 't Hof, D'Hondt, Şahin, Vandaele"),
    ],
)
def test_names_sort_the_belgian_or_the_dutch_way(order, expected):
    assert ", ".join(player.last_name for player in alphabetical(PLAYERS, order)) == expected


@pytest.mark.parametrize(
    ("query", "first"),
    [("SAHIN", "Elif"), ("dhondt", "Mia"), ("vandenbr ev", "Eva"), ("4", "Wies")],
)
def test_search_ignores_accents_case_spaces_and_leading_zeros(query, first):
    assert [player.first_name for player in search(PLAYERS, query)] == [first]
