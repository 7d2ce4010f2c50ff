"""What is recorded about rounds and their tables. How play is judged is in tourney.games."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from tourney.domain.board import Move
from tourney.domain.lineup import Lineup
from tourney.domain.scores import Figure, Stamp
from tourney.language import _
from tourney.refusal import Refusal

MOST_SWAPS = 99


@dataclass(frozen=True)
class Round:
    """Who sits where, in the order of play. One without tables takes that round back."""

    number: int
    stamp: Stamp
    tables: tuple[tuple[str, ...], ...] = ()
    byes: tuple[str, ...] = ()
    seed: int = 0

    @cached_property
    def table_of(self) -> dict[str, int]:
        return {player: n for n, players in enumerate(self.tables, 1) for player in players}


@dataclass(frozen=True)
class Terms:
    """What a table settles before it plays. Woordspel has only the seed, if racks are dealt."""

    seed: int | None = None
    starter: int = 0
    teams: bool = False
    beginners: bool = False
    laps: int | None = None  # so many turns each


class PlayKind(StrEnum):
    START = "start"
    TURN = "turn"
    END = "end"
    UNDO = "undo"


@dataclass(frozen=True)
class Play:
    """One step at a table. It keeps its `scores`, one for each chair, whatever list comes later.

    A turn has Woordspel's `move` or Rondo's `holder`, or neither if it made no word. `racks` has
    the mover's if that was typed, and at the end both. `agreed` took words that the list lacks.
    """

    round_number: int
    table_number: int
    kind: PlayKind
    stamp: Stamp
    terms: Terms | None = None
    side: int = 0
    scores: tuple[int, ...] = ()
    move: Move | None = None
    racks: tuple[str, ...] = ()
    holder: str = ""
    swaps: int = 0
    agreed: bool = False

    def __post_init__(self) -> None:
        for score in self.scores:
            Figure(score)
        if not re.fullmatch(r"([A-Z_-]|\([A-Z]\)){0,26}", self.holder):
            raise not_a_holder(self.holder)


@dataclass(frozen=True)
class Table:
    """`plays` are those that stand. `entries` counts the ones that were undone too."""

    round_number: int
    number: int
    players: tuple[str, ...]
    plays: tuple[Play, ...]
    entries: int

    @property
    def terms(self) -> Terms | None:
        return self.plays[0].terms if self.plays else None

    @property
    def turns(self) -> list[Play]:
        return [play for play in self.plays if play.kind is PlayKind.TURN]

    @property
    def ending(self) -> Play | None:
        return next((play for play in self.plays[-1:] if play.kind is PlayKind.END), None)

    @property
    def totals(self) -> list[int]:
        scored = [play.scores for play in self.plays if play.scores]
        return [sum(scores[chair] for scores in scored) for chair in range(len(self.players))]

    def sides(self, teams: bool | None = None) -> list[tuple[str, ...]]:
        """Partners sit opposite each other. A side's number is the chair of its first player."""
        in_teams = bool(self.terms and self.terms.teams) if teams is None else teams
        count = len(self.players) // 2 if in_teams else len(self.players)
        return [self.players[chair::count] for chair in range(count)]


@dataclass(frozen=True)
class Schedule:
    rounds: Mapping[int, Round]
    plays: Mapping[tuple[int, int], list[Play]]  # by round and table

    @classmethod
    def replay(cls, rounds: Iterable[Round], plays: Iterable[Play]) -> "Schedule":
        latest, grouped = {it.number: it for it in rounds}, defaultdict(list)
        for play in plays:
            grouped[play.round_number, play.table_number].append(play)
        return cls({n: it for n, it in sorted(latest.items()) if it.tables}, dict(grouped))

    def round(self, number: int) -> Round:
        if number not in self.rounds:
            raise Refusal(_("Round {n} has not been drawn.", n=number))
        return self.rounds[number]

    def tables(self, round_number: int) -> list[Table]:
        count = len(self.round(round_number).tables)
        return [self.table(round_number, number) for number in range(1, count + 1)]

    def table(self, round_number: int, number: int) -> Table:
        tables = self.round(round_number).tables
        if not 1 <= number <= len(tables):
            raise Refusal(_("Round {n} has no table {table}.", n=round_number, table=number))
        entries, standing = self.plays.get((round_number, number), []), list[Play]()
        for play in entries:
            if play.kind is PlayKind.UNDO:
                del standing[-1:]
            else:
                standing.append(play)
        return Table(round_number, number, tables[number - 1], tuple(standing), len(entries))

    def lists(self, player: str, after: int) -> bool:
        """A latecomer is not in the standings of the rounds before."""
        so_far = (self.rounds.get(number) for number in range(after, 0, -1))
        return any(not it or player in it.table_of or player in it.byes for it in so_far)

    def strays(self, lineup: Lineup) -> list[tuple[str, int]]:
        """Who is drawn for a round, but by this line-up does not play it; with that round."""
        return [
            (player, number)
            for number, paired in self.rounds.items()
            for player in (*paired.table_of, *paired.byes)
            if player not in lineup.places or not lineup.places[player].stays_for(number)
        ]

    @cached_property
    def refereed(self) -> dict[tuple[str, int], int]:
        """By player and round, the scores of the games that were played out on screen."""
        return {
            (player, number): total
            for number in self.rounds
            for table in self.tables(number)
            if table.ending
            for player, total in zip(table.players, table.totals, strict=True)
        }


def not_a_holder(text: str) -> Refusal:
    return Refusal(
        _(
            "“{value}” is not a holder. Write a joker as (E), and a wipe card as a dash.",
            value=text[:40],
        )
    )
