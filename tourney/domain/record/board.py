"""What is recorded at the leader's desk. How it is judged is in tourney.games."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from tourney.domain.record.scores import Stamp, require_score
from tourney.language import _
from tourney.refusal import Refusal

BLANK = "?"
MOST_LETTERS = 30
# A to Z; ours, from tools/wordlist.py
USUAL_BAG = (
    22, 7, 4, 13, 48, 4, 10, 5, 18, 4, 11, 15, 8,
    21, 20, 9, 1, 21, 17, 20, 8, 5, 4, 1, 1, 3,
)  # fmt: skip


@dataclass(frozen=True)
class BoardRules:
    """Our readings of the rules, where a federation may want the other."""

    whole_word_counts: bool = False  # every board letter in the word adds 2, touched or not
    courtyards_by_hand: bool = False
    all_without_blank: bool = False
    leftovers_stay: bool = False
    bag: tuple[int, ...] = USUAL_BAG

    def __post_init__(self) -> None:
        if len(self.bag) != len(USUAL_BAG) or not all(0 <= count < 1000 for count in self.bag):
            raise Refusal(_("The bag needs a count for each letter from A to Z."))


@dataclass(frozen=True)
class Move:
    """As on a slip: MIXE(R), W18, V. A blank is in brackets."""

    word: str
    square: str
    direction: Literal["H", "V"]

    def __post_init__(self) -> None:
        if not re.fullmatch(r"([A-Z]|\([A-Z]\)){2,26}", self.word):
            raise Refusal(
                _(
                    "“{value}” is not a word of two letters or more. Write a blank as in MIXE(R).",
                    value=self.word[:40],
                )
            )
        if not re.fullmatch(r"[A-Z]([1-9]|1[0-9]|2[0-6])", self.square):
            raise Refusal(_("“{value}” is not a square such as H8.", value=self.square[:40]))

    def __str__(self) -> str:
        return f"{self.word} {self.square} {self.direction}"

    @property
    def letters(self) -> str:
        return self.word.replace("(", "").replace(")", "")

    @property
    def blanks(self) -> list[int]:
        return [at for at, it in enumerate(re.findall(r"\(?[A-Z]", self.word)) if len(it) > 1]

    @property
    def is_across(self) -> bool:
        return self.direction == "H"


class StepKind(StrEnum):
    OPEN = "open"
    CALL = "call"
    LAY = "lay"
    OVERRULE = "overrule"
    TAKE_BACK = "take-back"


@dataclass(frozen=True)
class BoardStep:
    """The opening has two moves, and a word that is laid one; a turn without a word has none."""

    kind: StepKind
    turn: int
    stamp: Stamp
    letters: str = ""
    moves: tuple[Move, ...] = ()
    score: int = 0
    reason: str = ""
    seed: int | None = None  # if the letters were drawn on screen

    def __post_init__(self) -> None:
        require_score(self.score)
        if not re.fullmatch(rf"[A-Z?]{{0,{MOST_LETTERS}}}", self.letters):
            raise Refusal(_("“{value}” is not a set of letters.", value=self.letters[:40]))


@dataclass(frozen=True)
class Slip:
    """A slip as the leader judged it. A later one with the same key replaces it.

    `call` is the place in the journal of the letters that it was played with. `player` is empty
    if it is nobody's in particular. With a `reason`, the score is the leader's own.
    """

    key: str
    call: int
    player: str
    move: Move | None
    reserve: Move | None
    score: int
    laid: int
    fell_back: bool
    stamp: Stamp
    bonus: int = 0
    reason: str = ""
    struck: bool = False

    def __post_init__(self) -> None:
        require_score(self.score)

    @property
    def counting(self) -> Move | None:
        return self.reserve if self.fell_back else self.move


@dataclass(frozen=True)
class Turn:
    """`score` is None until the leader has laid a word, or said that there is none."""

    number: int
    letters: str
    call: int = 0
    move: Move | None = None
    score: int | None = None
    reason: str = ""


@dataclass(frozen=True)
class BoardGame:
    opening: tuple[Move, ...] = ()
    turns: tuple[Turn, ...] = ()

    @classmethod
    def replay(cls, steps: Iterable[BoardStep]) -> "BoardGame":
        game = cls()
        for at, step in enumerate(steps):
            game = game._after(step, at)
        return game

    @property
    def open_turn(self) -> Turn | None:
        return next((turn for turn in self.turns[-1:] if turn.score is None), None)

    @property
    def tops(self) -> dict[int, int]:
        return {turn.number: turn.score for turn in self.turns if turn.score is not None}

    def moves_before(self, turn: int) -> list[Move]:
        return [*self.opening, *(it.move for it in self.turns[: max(0, turn - 1)] if it.move)]

    def turn(self, number: int) -> Turn:
        if not 1 <= number <= len(self.turns):
            raise Refusal(_("Turn {turn} has not been played.", turn=number))
        return self.turns[number - 1]

    def _after(self, step: BoardStep, at: int) -> "BoardGame":
        turns = list(self.turns)
        match step.kind:
            case StepKind.OPEN:
                return BoardGame(step.moves)
            case StepKind.CALL:
                turns.append(Turn(len(turns) + 1, step.letters, at))
            case StepKind.LAY:
                move, turn = next(iter(step.moves), None), self.turn(step.turn)
                turns[step.turn - 1] = replace(
                    turn, move=move, score=step.score, reason=step.reason
                )
            case StepKind.OVERRULE:
                turn = self.turn(step.turn)
                turns[step.turn - 1] = replace(turn, score=step.score, reason=step.reason)
            case StepKind.TAKE_BACK if not turns:
                return BoardGame()
            case StepKind.TAKE_BACK:  # first the word, and the next time the letters
                last = turns.pop()
                turns += [Turn(last.number, last.letters, last.call)] * (last.score is not None)
        return BoardGame(self.opening, tuple(turns))
