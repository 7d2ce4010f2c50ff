"""Which tiles make a word, by the game's own rules."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase

from tourney.domain.record.board import BLANK
from tourney.games.common.words import is_pronounceable
from tourney.language import _

_STANDS_FOR = {"Y": ("Y", "IJ"), BLANK: (*ascii_uppercase, "IJ")}
_MOST_OPEN_TILES = 3  # the Y and both blanks


@dataclass(frozen=True)
class AllowedWords:
    """With `agreed`, the players take any word that the rules themselves do not forbid."""

    listed: Container[str]
    places: Container[str]
    curses: Container[str]
    agreed: bool = False

    def reading(self, tiles: str) -> str | None:
        """A word that these tiles spell. A Y may be IJ, and a blank anything."""
        if sum(tile in _STANDS_FOR for tile in tiles) > _MOST_OPEN_TILES:
            return None
        words = map("".join, product(*(_STANDS_FOR.get(tile, tile) for tile in tiles)))
        return next((word for word in words if not self.objection(word)), None)

    def objection(self, word: str) -> str:
        if word in self.curses:
            return _("{word} is a curse.", word=word)
        if not is_pronounceable(word) and BLANK not in word:
            return _("{word} has no vowel.", word=word)
        if not (self.agreed or word in self.listed or word in self.places):
            return _("{word} is not an allowed word.", word=word)
        return ""
