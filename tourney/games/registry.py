"""The games that Tourney knows, and the look-up from a match to its game.

To add a game:

1. Make a folder with a game.py. Derive its class from `TableGame` if it is played in rounds at
   tables, or from `CellGame` if it is a duplicate game with sheets and strips.
2. Add it to `GAMES` and to the import contract in pyproject.toml, and run `python -m tools.schema`.
   It can now be played from paper, as tests/games/test_a_fourth_game.py shows.
3. To referee it on screen, derive its `play_type` from `Play`, which takes no migration. Put its
   use cases in desk/referee, and a module that is named after its `kind` in web/screens.

Code outside a game's own modules never asks which game it is. It asks `game_of(match)` for what it
needs, and a template asks `game()` or `has_screen(name)`.
"""

from tourney.domain.record.match import Match
from tourney.games.cell_game import CellGame
from tourney.games.game import Game
from tourney.games.malino.game import Malino
from tourney.games.rondo.game import Rondo
from tourney.games.table_game import TableGame
from tourney.games.woordspel.game import Woordspel
from tourney.language import _
from tourney.refusal import Refusal

DEFAULT_GAME = Malino()
GAMES: dict[str, Game] = {game.kind: game for game in (DEFAULT_GAME, Woordspel(), Rondo())}


def game_of(match: Match) -> Game:
    """Return the game that is played in a match. Refuse one that only a newer Tourney knows."""
    if match.kind not in GAMES:
        raise Refusal(
            _(
                "“{match}” is of the game “{game}”, which this Tourney does not know. "
                "Update Tourney.",
                match=match.name,
                game=match.kind,
            )
        )
    return GAMES[match.kind]


def require_game(match: Match, wanted: type) -> None:
    """Refuse a match whose game is not an instance of `wanted`."""
    if not isinstance(game_of(match), wanted):
        raise _wrong_game(match)


def require_cell_game(match: Match) -> CellGame:
    """Return the match's game, and refuse one that is not played in cells."""
    if isinstance(game := game_of(match), CellGame):
        return game
    raise _wrong_game(match)


def require_table_game(match: Match) -> TableGame:
    """Return the match's game, and refuse one that is not played in rounds at tables."""
    if isinstance(game := game_of(match), TableGame):
        return game
    raise _wrong_game(match)


def _wrong_game(match: Match) -> Refusal:
    game = game_of(match).title
    return Refusal(_("“{match}” is {game}, which does not have this.", match=match.name, game=game))


def is_club_evening(match: Match) -> bool:
    """Whether a match is played in cells with single entry, so that the grid is all it needs."""
    return match.single_entry and not game_of(match).has_rounds
