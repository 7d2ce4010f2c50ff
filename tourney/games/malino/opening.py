"""The two crossing words with which a game of Malino opens."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import combinations, islice, product

from tourney.domain.record.board import Move
from tourney.games.common.word_index import WordIndex
from tourney.games.malino.scoring import GEOMETRY, board_of
from tourney.language import _

CENTRE = set(product((12, 13), repeat=2))
FIRST_LETTERS = 3
MOST_LETTERS = 12
_MOST_PROPOSALS = 8


def faults_in(moves: Sequence[Move], allowed: Container[str]) -> list[str]:
    """Return every reason why these moves are not a valid opening."""
    if len(moves) != 2:
        return [_("A game opens with two words.")]
    one, other = (board_of([move]) for move in moves)
    shared = one.keys() & other.keys()
    checks = (
        (moves[0].letters != moves[1].letters, _("The two opening words must differ.")),
        (not any(move.blanks for move in moves), _("The opening has no blank.")),
        (
            all(GEOMETRY.holds(GEOMETRY.squares_of(move)[-1]) for move in moves),
            _("The word runs off the board."),
        ),
        (
            moves[0].is_across != moves[1].is_across
            and any(one[square] == other[square] for square in shared),
            _("The opening words must cross in a letter that they share."),
        ),
        (
            len(CENTRE & (one.keys() | other.keys())) >= len(CENTRE) - 1,
            _("The opening words must cover three of M13, N13, M14 and N14."),
        ),
    )
    return [fault for is_met, fault in checks if not is_met] + [
        _("{word} is not an allowed word.", word=move.letters)
        for move in moves
        if move.letters not in allowed
    ]


def proposals(letters: str, index: WordIndex) -> tuple[str, list[tuple[Move, Move]]]:
    """Return the fewest letters, in the order drawn, that give an opening, and some openings.

    If no opening is found, return all the letters that were tried and an empty list.
    """
    for count in range(FIRST_LETTERS, min(len(letters), MOST_LETTERS) + 1):
        if openings := list(islice(_openings(letters[:count], index), _MOST_PROPOSALS)):
            return letters[:count], openings
    return letters[:MOST_LETTERS], []


def _openings(letters: str, index: WordIndex) -> Iterator[tuple[Move, Move]]:
    """Yield pairs of words from these letters, placed so that they cross in the centre."""
    available, shelves = Counter(letters), map(index.of_length, range(2, len(letters)))
    words = sorted(
        word
        for of_length in shelves
        for word in of_length.words_in(of_length.made_of(available, 0))
    )
    for across, down in combinations(words, 2):
        for letter in sorted(set(across) & set(down)):
            if Counter(across + down) - Counter(letter) <= available:
                column, row = across.index(letter), down.index(letter)
                x, y = (12 + bool(offset) for offset in (column, row))
                starts = GEOMETRY.name((x - column, y)), GEOMETRY.name((x, y - row))
                yield Move(across, starts[0], "H"), Move(down, starts[1], "V")
