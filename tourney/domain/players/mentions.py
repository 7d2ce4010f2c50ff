"""Finding one person's name in free text, such as a reason or the name of a file."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from tourney.domain.players.names import is_particle, split_name
from tourney.domain.players.player import ANONYMOUS, Player, without_leading_zeros
from tourney.domain.text import fold

# A file's name may run words together, as in UitslagAnPeeters2.
_WORD = re.compile(r"[A-Z]*[^\W\d_A-Z]+|[A-Z]+|[0-9]+")
_MOST_WORDS = 8
_SHORTEST_LONE_NUMBER = 4  # A shorter one could be a score.
_BEFORE_A_NUMBER = rf"\b(?:nr|no|nummer|number|lid|member)\.? ?|#|{re.escape(ANONYMOUS)} ?\("


@dataclass(frozen=True)
class _Mention:
    start: int
    end: int
    key: str
    may_be_a_word: bool


class Mentions:
    """A finder of one player's name and number in free text.

    A full name always means the player. A part of it does too, unless it can mean someone or
    something else. `is_word` says whether a folded text is an ordinary word, as the surname Blok
    is.
    """

    def __init__(
        self,
        player: Player,
        other_names: Iterable[str],
        others: Collection[Player],
        is_word: Callable[[str], bool],
    ) -> None:
        names = [(player.first_name, player.last_name), *map(split_name, other_names)]
        self._full = {key for name in names for key in _full_keys(*name)}
        self._parts = {key for name in names for key in _part_keys(*name)}
        self._other_people = {k for p in others for k in _full_keys(p.first_name, p.last_name)}
        self._is_word, self._number = is_word, player.number if player.has_member_number else ""
        if len(self._number) >= _SHORTEST_LONE_NUMBER:
            self._parts.add(fold(self._number))

    def erased(self, text: str, rivals: Collection[str] | None) -> str:
        """Return the text with N.N. for each mention.

        `rivals` has the name parts of the others whom the text could mean. If it is None, only a
        full name is erased.
        """
        for mention in reversed(list(self._mentions_in(text))):
            means_the_player = (
                rivals is not None and mention.key not in rivals and not mention.may_be_a_word
            )
            if means_the_player or mention.key in self._full:
                text = text[: mention.start] + ANONYMOUS + text[mention.end :]
        if self._number and rivals is not None:
            number = rf"({_BEFORE_A_NUMBER})0*{re.escape(without_leading_zeros(self._number))}\b"
            text = re.sub(number, rf"\g<1>{ANONYMOUS}", text, flags=re.IGNORECASE)
        return text

    def is_in(self, text: str) -> bool:
        """Whether the text has the name, or any part of it, even where that may mean another."""
        return any(self._mentions_in(text))

    def _mentions_in(self, text: str) -> Iterator[_Mention]:
        """Yield every possible mention of the player, from left to right.

        The longest run of words wins, so that a search for An Peeters leaves Jan Peeters alone.
        """
        words, index = list(_WORD.finditer(text)), 0
        while index < len(words):
            for run in (words[index : index + n] for n in range(_MOST_WORDS, 0, -1)):
                written = "".join(fold(word[0]) for word in run)
                # A name can have an s after it, as in "Adas strook".
                keys = [
                    k
                    for k in (written, written.removesuffix("s"))
                    if k in self._full or k in self._parts
                ]
                if keys:
                    # A capital shows that a word is a name, but not at the start of a sentence.
                    is_name = len(words) == len(run) or (index > 0 and run[0][0][0].isupper())
                    may_be_a_word = not is_name and len(run) == 1 and self._is_word(written)
                    yield _Mention(run[0].start(), run[-1].end(), keys[0], may_be_a_word)
                elif written not in self._other_people:
                    continue
                index += len(run) - 1
                break
            index += 1


def name_parts(players: Iterable[Player]) -> set[str]:
    """Return the folded name parts by which a text could mean any of these players."""
    return {key for player in players for key in _part_keys(player.first_name, player.last_name)}


def _full_keys(first_name: str, last_name: str) -> set[str]:
    first, last = fold(first_name), fold(last_name)
    return {first + last, last + first} - {""}


def _part_keys(first_name: str, last_name: str) -> set[str]:
    """Return the first name, the surname with and without an initial, and each of its words."""
    first, last = fold(first_name), fold(last_name)
    words = [fold(word) for word in re.split(r"[\s-]+", last_name) if not is_particle(word)]
    keys = {first, last, first[:1] + last, *map(fold, last_name.split("-")), *words}
    return {key for key in keys if len(key) > 1}
