"""Which tiles make a word under the rules of Woordspel."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase

from tourney.domain.record.board import BLANK
from tourney.games.common.words import is_pronounceable
from tourney.language import _

_STANDS_FOR = {"Y": ("Y", "IJ"), BLANK: (*ascii_uppercase, "IJ")}
_MOST_OPEN_TILES = 3  # The game has one Y and two blanks.


@dataclass(frozen=True)
class AllowedWords:
    """The words that Woordspel allows: listed words and place names, but no curses.

    With `agreed`, the players accept any word that the rules themselves do not forbid.
    """

    listed: Container[str]
    places: Container[str]
    curses: Container[str]
    agreed: bool = False

    def word_for(self, tiles: str) -> str | None:
        """Return an allowed word that these tiles spell, or None.

        A Y may stand for IJ, and a blank for any letter or for IJ.
        """
        if sum(tile in _STANDS_FOR for tile in tiles) > _MOST_OPEN_TILES:
            return None
        words = map("".join, product(*(_STANDS_FOR.get(tile, tile) for tile in tiles)))
        return next((word for word in words if not self.objection(word)), None)

    def objection(self, word: str) -> str:
        """Return the reason why a word is not allowed, or "" if it is allowed."""
        if word in self.curses:
            return _("{word} is a curse.", word=word)
        if not is_pronounceable(word) and BLANK not in word:
            return _("{word} has no vowel.", word=word)
        if not (self.agreed or word in self.listed or word in self.places):
            return _("{word} is not an allowed word.", word=word)
        return ""
