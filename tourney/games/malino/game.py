"""Malino as the rest of Tourney sees it."""

from tourney.domain.ranking.match_methods import DuplicateTotal
from tourney.games.cell_game import CellGame
from tourney.language import N_


class Malino(CellGame):
    """The Flemish duplicate word game, played by the whole hall on one board."""

    kind = "malino"
    new_match_title = N_("New match")
    ranking = DuplicateTotal()
    counts_for_the_draw = True
