"""The two words that a game starts with."""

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
            moves[0].is_across != moves[1].is_across and any(one[it] == other[it] for it in shared),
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
    """As few of the letters as it takes, in the order drawn, and the openings that they give."""
    for count in range(FIRST_LETTERS, min(len(letters), MOST_LETTERS) + 1):
        if found := list(islice(_openings(letters[:count], index), _MOST_PROPOSALS)):
            return letters[:count], found
    return letters[:MOST_LETTERS], []


def _openings(letters: str, index: WordIndex) -> Iterator[tuple[Move, Move]]:
    have, shelves = Counter(letters), map(index.shelf, range(2, len(letters)))
    words = sorted(word for it in shelves for word in it.words_in(it.made_of(have, 0)))
    for across, down in combinations(words, 2):
        for letter in sorted(set(across) & set(down)):
            if Counter(across + down) - Counter(letter) <= have:
                column, row = across.index(letter), down.index(letter)
                x, y = (12 + bool(at) for at in (column, row))
                starts = GEOMETRY.name((x - column, y)), GEOMETRY.name((x, y - row))
                yield Move(across, starts[0], "H"), Move(down, starts[1], "V")
