import pytest
from hypothesis import given
from hypothesis import strategies as st

from tourney.domain.players.duplicates import likely_duplicates
from tourney.domain.players.likeness import is_same_person, likeness
from tourney.domain.players.names import split_name
from tourney.domain.players.player import Player, search


def player(name, number="", club=""):
    return Player(name, number, *split_name(name), club=club)


@pytest.mark.parametrize(
    ("one", "other", "alike", "same"),
    [
        ("Jan Van den Broeck", "Vandenbroeck Jan", "name", True),
        ("Daniël D'Hondt", "daniel dhondt", "name", True),
        ("An Peeters", "Ann Peeters", "spelling", True),
        ("An Peeters", "An Peters", "spelling", True),
        ("Ada Aerst", "Ada Aerts", "spelling", True),
        ("Marc Janssens", "Mark Janssens", "spelling", True),
        ("Fransoise Dupont", "Françoise Dupont", "spelling", True),
        ("Ada Aerts", "Ada Aerts-Wils", "surname", True),
        ("Ada Aerts", "Ada Van Hove Aerts", "surname", True),
        ("A. Peeters", "An Peeters", "initial", True),
        ("An Maes", "Jan Maes", "spelling", False),
        ("Mia Peeters", "Ria Peeters", "spelling", False),
        ("Paul Peeters", "Paula Peeters", "spelling", False),
        ("Jan Maes", "Jan Raes", "spelling", False),
        ("Jean Peeters", "Jean-Pierre Peeters", "surname", False),
        ("Jos Pauwels", "Jos Pauwels jr.", "surname", False),
        ("Jan Aerts", "Jan Wouters", None, False),
        ("Bo Van Baert", "Mia Van Hove", None, False),
        ("Els De Smet", "Els De Wit", None, False),
        ("An Claes", "Jan Wouters", None, False),
        ("An Peeters", "Jozef Peeters", None, False),
        ("Jan", "Jan Peeters", None, False),
        ("Speler 12", "Speler 13", None, False),
    ],
)
def test_when_two_names_look_alike_and_when_a_shared_number_makes_them_one(one, other, alike, same):
    for pair in ((one, other), (other, one)):
        assert (likeness(*pair), is_same_person(*pair)) == (alike, same)


first_names = st.sampled_from(["An", "Ann", "Jan", "A.", "Marc", "Mark", "Jean-Pierre", "Jean"])
surnames = st.sampled_from(
    ["Maes", "Raes", "Van Hove", "Vanhove", "Van Hoven", "Maes-Wils", "Wils"]
)
names = st.builds("{} {}".format, first_names, surnames)


@given(st.lists(names, unique=True, max_size=8))
def test_the_duplicates_page_finds_just_the_pairs_that_comparing_everyone_finds(some):
    found = {(pair.one.id, pair.other.id) for pair in likely_duplicates([*map(player, some)])}
    assert found == {(a, b) for at, a in enumerate(some) for b in some[at + 1 :] if likeness(a, b)}


@given(st.text(min_size=1, max_size=12), st.text(min_size=1, max_size=12))
def test_any_two_texts_compare_the_same_either_way(one, other):
    assert likeness(one, other) == likeness(other, one)
    assert is_same_person(one, one)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("An Maes", []),
        ("Frans Hoeven", []),
        ("ja ma", ["Jan Maes"]),
        ("vandenb", ["Jo Van den Broeck"]),
        ("broeck", ["Jo Van den Broeck"]),
        ("hondt", ["Els D'Hondt"]),
        ("maes antwerpen", ["Jan Maes"]),
        ("42", ["Els D'Hondt", "Jan Maes"]),
    ],
)
def test_search_goes_by_the_start_of_words(query, found):
    everyone = [player("Jan Maes", "421", "Antwerpen"), player("Frans Verhoeven", "7")]
    everyone += [player("Jo Van den Broeck", "8"), player("Els D'Hondt", "0042")]
    assert [match.name for match in search(everyone, query)] == found
