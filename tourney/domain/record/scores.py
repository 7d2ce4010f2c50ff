"""Figures as they stand on paper, and what is recorded about them."""

import datetime
import re
from dataclasses import dataclass
from enum import StrEnum

import msgspec

from tourney.domain.text import clean, parse_reason
from tourney.language import _
from tourney.refusal import Refusal

HIGHEST_SCORE = 9999
MOST_STARS = 9
UNKNOWN = "/"


class Source(StrEnum):
    SHEET = "sheet"
    STRIP = "strip"


@dataclass(frozen=True, slots=True)
class Figure:
    """Points, with one star per failed gamble: 12* on a turn, 131** on a subtotal.

    Only Woordspel and Rondo have points below 0.
    """

    points: int
    stars: int = 0

    def __post_init__(self) -> None:
        require_score(abs(self.points))
        if not 0 <= self.stars <= MOST_STARS:
            raise Refusal(_("A figure has at most {limit} stars.", limit=MOST_STARS))

    def __str__(self) -> str:
        return f"{self.points}{'*' * self.stars}"


@dataclass(frozen=True, slots=True)
class WrittenScore:
    """What one paper says about one player's block. Null is unknown, never 0.

    `turns` is empty, or has an item for every turn of the block.
    """

    subtotal: Figure | None = None
    turns: tuple[Figure | None, ...] = ()

    @classmethod
    def of(cls, subtotal: Figure | None, turns: tuple[Figure | None, ...]) -> "WrittenScore":
        """The one form in which equal papers compare equal."""
        return cls(subtotal, turns if any(turns) else ())

    def __bool__(self) -> bool:
        return bool(self.subtotal or self.turns)

    def __str__(self) -> str:
        turns = " + ".join(str(turn or "?") for turn in self.turns)
        return " = ".join(filter(None, (turns, str(self.subtotal or "")))) or "?"


@dataclass(frozen=True, slots=True)
class Stamp:
    """Who recorded something, and when."""

    by: str
    at: datetime.datetime


@dataclass(frozen=True, slots=True)
class StubPosition:
    """Where a player's figure stands on a stub.

    `lines` counts the stub's lines up to the end of this chair. An empty chair is one line, and a
    chair that changed hands in the block is two.
    """

    cell: int
    chair: int
    lines: int

    def still_holds(self, now: "StubPosition") -> bool:
        """A figure may be someone else's if the player has moved, or a line has come in between."""
        return (now.cell, now.chair) == (self.cell, self.chair) and now.lines <= self.lines


# The stored formats call the written score a jotting, and only a Struct can rename a field.
class Reading(msgspec.Struct, frozen=True, rename={"written_score": "jotting"}):
    """One typing of a paper. A later one for the same player, block and source revises it.

    It came either by name from a `file`, or from a stub, where `origin` was its place.
    """

    player: str
    block: int
    source: Source
    written_score: WrittenScore
    stamp: Stamp
    file: str = ""
    origin: StubPosition | None = None


@dataclass(frozen=True, slots=True)
class Ruling:
    """A decided score for a block. It holds while the block has `readings_seen` readings.

    An entry that is `withdrawn` takes the ruling before it back.
    """

    player: str
    block: int
    score: int
    reason: str
    readings_seen: int
    stamp: Stamp
    slips_seen: int = 0  # a slip that is typed later can put the block in the queue again
    withdrawn: bool = False
    origin: StubPosition | None = None  # The player's place, if it was made on figures from a stub.

    def __post_init__(self) -> None:
        Figure(self.score)
        parse_reason(self.reason)


@dataclass(frozen=True)
class Tops:
    """The leader's top for each turn, from turn 1 on. The latest list holds."""

    scores: tuple[int | None, ...]
    stamp: Stamp

    def __post_init__(self) -> None:
        for score in self.scores:
            require_score(score or 0)


def parse_subtotal(text: str) -> Figure | None:
    """Read 131, 131** or a spreadsheet's 131,00 or 1.070. Empty and / are unknown."""
    text = re.sub(r"^([1-9])[., ](?!000)(?=[0-9]{3}(?![0-9]))", r"\1", clean(text))
    if text in ("", UNKNOWN):
        return None
    if found := re.fullmatch(r"([0-9]{1,4})(?:[.,]00?)? ?(\**)", text):
        return Figure(int(found[1]), len(found[2]))
    raise _not_a_score(text)


def parse_turn(text: str) -> Figure | None:
    figure = parse_subtotal(text)
    if figure and figure.stars > 1:
        raise Refusal(_("“{value}” has more than one star; a turn has one gamble.", value=figure))
    return figure


def parse_points(text: str) -> int | None:
    """A score without stars, as for a top."""
    figure = parse_subtotal(text)
    if figure and figure.stars:
        raise _not_a_score(str(figure))
    return figure.points if figure else None


def parse_known_points(text: str) -> int:
    points = parse_points(text)
    if points is None:
        raise Refusal(_("Give a score."))
    return points


def parse_signed_points(text: str) -> int:
    digits = re.sub("^[-−–] ?", "", clean(text))
    return parse_known_points(digits) * (1 if digits == clean(text) else -1)


def require_score(points: int) -> None:
    if not 0 <= points <= HIGHEST_SCORE:
        raise _not_a_score(str(points))


def _not_a_score(text: str) -> Refusal:
    return Refusal(
        _(
            "“{value}” is not a score. A score is a whole number from 0 to {highest}.",
            value=text[:40],
            highest=HIGHEST_SCORE,
        )
    )
