"""Judging one move: its score with all its parts, or every reason why it is 0."""

from collections import Counter
from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass

from tourney.domain.record.board import BLANK, BoardRules, Move
from tourney.games.common.crossword import Board, Fit, Geometry, Square, beside, fit
from tourney.games.malino import courtyards
from tourney.language import _, enumeration

GEOMETRY = Geometry(courtyards.SIZE)
DIFFICULT = "CQXY"
ALL_LETTERS = 2


@dataclass(frozen=True)
class Judgement:
    move: Move
    fit: Fit
    words: list[str]  # its own first
    faults: list[str]
    in_word: list[Square]  # the board letters that add 2
    touched: list[Square]  # and those that add 1
    uses_all: bool
    courtyard: int

    @property
    def laid(self) -> int:
        return len(self.fit.new)

    @property
    def factor(self) -> int:
        return 2 * len(self.in_word) + len(self.touched) + ALL_LETTERS * self.uses_all

    @property
    def score(self) -> int:
        return 0 if self.faults else self.laid * self.factor + self.courtyard


def board_of(moves: Iterable[Move]) -> dict[Square, str]:
    return {
        square: letter
        for move in moves
        for square, letter in zip(GEOMETRY.squares_of(move), move.letters, strict=True)
        if GEOMETRY.holds(square)
    }


def judge(
    board: Board,
    letters: str,
    move: Move,
    allowed: Container[str],
    rules: BoardRules,
    typed_bonus: int = 0,
) -> Judgement:
    lie = fit(board, GEOMETRY, move)
    after = {**board, **lie.new}
    words = [move.letters, *("".join(map(after.__getitem__, it)) for it in lie.crosses)]
    real = real_letters(lie)
    faults = [*lie.faults, *_letter_faults(letters, real, len(lie.blanks))]
    if not lie.joins:
        faults.append(_("It joins nothing on the board."))
    faults += [
        _("{word} is not an allowed word.", word=word)
        for word in dict.fromkeys(words)
        if word not in allowed
    ]
    neighbours = sorted({it for square in lie.new for it in beside(square) if it in board})
    counting = board if rules.whole_word_counts else neighbours
    if rules.courtyards_by_hand or faults:
        courtyard = typed_bonus if rules.courtyards_by_hand else 0
    else:
        courtyard = courtyards.bonus(courtyards.bits_of(board), list(lie.new))
    return Judgement(
        move,
        lie,
        words,
        faults,
        in_word=[square for square in lie.line if square in counting],
        touched=[square for square in neighbours if square not in lie.line],
        uses_all=uses_all(letters, len(real), len(lie.blanks), rules),
        courtyard=courtyard,
    )


def real_letters(lie: Fit) -> list[str]:
    return [letter for square, letter in lie.new.items() if square not in lie.blanks]


def uses_all(letters: str, real: int, blanks: int, rules: BoardRules) -> bool:
    called = letters.count(BLANK)
    return real == len(letters) - called and (rules.all_without_blank or blanks == called)


def _letter_faults(letters: str, real: Collection[str], blanks: int) -> list[str]:
    faults, lacking = [], Counter(real) - Counter(letters)
    if absent := sorted(it for it in lacking if it not in letters):
        faults.append(_("Not called: {letters}.", letters=enumeration(absent)))
    if scarce := sorted(it for it in lacking if it in letters):
        faults.append(_("Laid more often than called: {letters}.", letters=enumeration(scarce)))
    if blanks > letters.count(BLANK):
        faults.append(_("It has more blanks than were called."))
    elif blanks > sum(letter in DIFFICULT for letter in real):
        faults.append(_("A blank counts only if its C, Q, X or Y is laid too."))
    return faults
