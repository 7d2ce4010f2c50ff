"""What is recorded about rounds and their tables. How play is judged is in tourney.games."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from tourney.domain.record.lineup import Lineup
from tourney.domain.record.scores import Stamp, require_score
from tourney.language import _
from tourney.refusal import Refusal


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


class PlayKind(StrEnum):
    START = "start"
    TURN = "turn"
    END = "end"
    UNDO = "undo"


@dataclass(frozen=True)
class Play:
    """One step in a game that is refereed on screen. A game's own subclass adds what was played.

    `scores` has a figure for each chair. They are stored, so another word list cannot change them.
    """

    round_number: int
    table_number: int
    kind: PlayKind
    stamp: Stamp
    side: int = 0
    scores: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        for score in self.scores:
            require_score(abs(score))

    @property
    def forms_teams(self) -> bool:
        """Whether this start has the players play in teams of two."""
        return False

    @property
    def letters_left(self) -> tuple[str, ...]:
        """The letters that each player still holds at this end, if the game deducts them."""
        return ()

    @property
    def is_well_formed(self) -> bool:
        """Whether the game's own fields make sense, in a play that comes from a file."""
        return True

    def in_words(self) -> str:
        """Describe this turn as it stands on a score sheet."""
        return "–"


OwnPlay = TypeVar("OwnPlay", bound=Play)


@dataclass(frozen=True)
class GameTable:
    """`plays` are those that stand. `entries` counts the ones that were undone too."""

    round_number: int
    number: int
    players: tuple[str, ...]
    plays: tuple[Play, ...]
    entries: int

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

    def plays_of(self, play_type: type[OwnPlay], kind: PlayKind) -> list[OwnPlay]:
        """Return the plays of one kind, for code that knows which game is played here."""
        return [play for play in self.plays if isinstance(play, play_type) and play.kind is kind]

    def sides(self, teams: bool | None = None) -> list[tuple[str, ...]]:
        """Partners sit opposite each other. A side's number is the chair of its first player."""
        in_teams = any(play.forms_teams for play in self.plays[:1]) if teams is None else teams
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

    def tables(self, round_number: int) -> list[GameTable]:
        count = len(self.round(round_number).tables)
        return [self.table(round_number, number) for number in range(1, count + 1)]

    def table(self, round_number: int, number: int) -> GameTable:
        tables = self.round(round_number).tables
        if not 1 <= number <= len(tables):
            raise Refusal(_("Round {n} has no table {table}.", n=round_number, table=number))
        entries, standing = self.plays.get((round_number, number), []), list[Play]()
        for play in entries:
            if play.kind is PlayKind.UNDO:
                del standing[-1:]
            else:
                standing.append(play)
        return GameTable(round_number, number, tables[number - 1], tuple(standing), len(entries))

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
