"""A name in full, or a few letters?"""

import pytest

from tourney.domain.players.names import split_name
from tourney.domain.players.player import Player, search
from tourney.domain.players.typed_names import is_another_name


@pytest.mark.parametrize(
    ("member", "whole_names", "quick"),
    [
        ("Anja Maes", ["An Maes", "an maes", "maes an"], ["an", "maes", "an ma", "a maes"]),
        ("Anja Maes", [], ["anja mae", "Anja Maes", "maes anja", "an maes 12", "An ma"]),
        ("Jan Maessen", ["jan maes"], ["jan mae", "ja maes"]),
        ("Jan Bosmans", ["jan bos"], ["jan bo"]),
        ("Lies Wuyts", ["Li Wu"], ["li wu"]),
        ("Jan De Witte", ["jan de wit"], ["de wit", "De Witte"]),
        ("Ada Aerts-Wils", ["ada aerts"], ["ada aer"]),
        ("Daniël Van den Broeck", [], ["Van den Broeck", "dani vandenb"]),
    ],
)
def test_only_a_whole_name_can_be_somebody_elses(member, whole_names, quick):
    player = Player("id", "12", *split_name(member))
    typings = [*whole_names, *quick]
    assert all(search([player], typed) for typed in typings)
    assert [typed for typed in typings if is_another_name(typed, player)] == whole_names
