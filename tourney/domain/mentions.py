"""Finding one person's name in free text, such as a reason or the name of a file."""

import re
from collections.abc import Collection, Iterable, Iterator

from tourney.domain.names import split_name
from tourney.domain.players import ANONYMOUS, Player
from tourney.domain.text import fold

# A file's name may run words together, as in UitslagAnPeeters2.
_WORD = re.compile(r"[A-Z]*[^\W\d_A-Z]+|[A-Z]+|[0-9]+")
_MOST_WORDS = 8
_SHORTEST_NUMBER = 4  # A shorter one could be a score.
_SHORTEST_IN_LOWER_CASE = 4  # A shorter first name could be an ordinary word.


class Mentions:
    """A full name is always hers. A first name or a surname alone is hers if nobody else has it."""

    def __init__(
        self, player: Player, other_names: Iterable[str], others: Collection[Player]
    ) -> None:
        names = [(player.first_name, player.last_name), *map(split_name, other_names)]
        self._full = {key for name in names for key in _full_keys(*name)}
        self._first_names = {fold(first) for first, _last in names} - {""}
        self._surnames = {fold(part) for _first, last in names for part in (last, *last.split("-"))}
        self._surnames -= {""}
        if player.has_member_number and len(player.number) >= _SHORTEST_NUMBER:
            self._full.add(fold(player.number))
        self._other_people = {k for p in others for k in _full_keys(p.first_name, p.last_name)}

    def erased(self, text: str, rivals: Collection[str] | None) -> str:
        """Return the text with N.N. for each mention.

        `rivals` has the first names and surnames of the others whom the text could mean. If it is
        None, only a full name is erased.
        """
        for start, end, key in reversed(list(self._found(text))):
            if key in self._full or (rivals is not None and key not in rivals):
                text = text[:start] + ANONYMOUS + text[end:]
        return text

    def is_in(self, text: str) -> bool:
        return any(self._found(text))

    def _found(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The longest run of words wins, so that Jan Peeters keeps the surname that An shares."""
        words, at = list(_WORD.finditer(text)), 0
        while at < len(words):
            for run in (words[at : at + n] for n in range(_MOST_WORDS, 0, -1)):
                key = "".join(fold(word[0]) for word in run)
                if key in self._full or self._is_part(key, text[run[0].start() :], len(words)):
                    yield run[0].start(), run[-1].end(), key
                elif key not in self._other_people:
                    continue
                at += len(run) - 1
                break
            at += 1

    def _is_part(self, key: str, rest: str, words: int) -> bool:
        is_a_name = rest[0].isupper() or words == 1 or len(key) >= _SHORTEST_IN_LOWER_CASE
        return key in self._surnames or (key in self._first_names and is_a_name)


def name_parts(players: Iterable[Player]) -> set[str]:
    return {fold(part) for player in players for part in (player.first_name, player.last_name)}


def _full_keys(first_name: str, last_name: str) -> set[str]:
    first, last = fold(first_name), fold(last_name)
    return {first + last, last + first} - {""}
