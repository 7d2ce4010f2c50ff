"""What refereeing Woordspel and Rondo share: a table as it was seen, and its journal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tourney.desk.answers import revision_of
from tourney.desk.workspace import Desk, Sitting, require_open
from tourney.domain.match import GameKind
from tourney.domain.record import MatchRecord
from tourney.domain.rounds import Play, PlayKind, Table
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import journals


@dataclass(frozen=True)
class Spot:
    """A table, and the revision of it that a form was loaded with."""

    slug: str
    round_number: int
    number: int
    seen: str | None = None


class Unlisted(Refusal):
    """Nothing is wrong but a word that the list lacks, which the players may still accept."""


@dataclass
class Referee:
    """One sitting at one table. `table` follows what is recorded."""

    sitting: Sitting
    record: MatchRecord
    table: Table

    def blank(self, kind: PlayKind) -> Play:
        return Play(self.table.round_number, self.table.number, kind, self.sitting.stamp)

    def add(self, play: Play) -> None:
        journals.append(self.sitting.db, self.record.match, [play])
        self.record = replace(self.record, plays=(*self.record.plays, play))
        self.table = self.record.schedule.table(play.round_number, play.table_number)

    def require_waiting(self) -> None:
        if self.table.plays:
            raise Refusal(_("The game has been opened."))

    def require_playing(self) -> None:
        if not self.table.plays or self.table.ending:
            raise Refusal(_("No word is due now."))

    def undo(self) -> None:
        if not self.table.plays:
            raise Refusal(_("There is nothing to undo."))
        self.add(self.blank(PlayKind.UNDO))

    def scores_for(self, side: int, score: int) -> tuple[int, ...]:
        """Partners each get what their team scores."""
        own = self.table.sides()[side]
        return tuple(score * (player in own) for player in self.table.players)


@contextmanager
def offering_agreement(faults_if_agreed: Callable[[], Sequence[str]]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if faults_if_agreed():
            raise
        raise Unlisted(refusal.reason, refusal.details) from None


def revision(table: Table) -> str:
    return revision_of((table.players, table.entries))


@contextmanager
def refereeing(desk: Desk, spot: Spot, kind: GameKind) -> Iterator[Referee]:
    with desk.writing() as sitting:
        record = require_open(sitting.frame(spot.slug))
        record.match.require(kind)
        table = record.schedule.table(spot.round_number, spot.number)
        if spot.seen not in (None, revision(table)):
            raise Refusal(_("The game has moved on meanwhile. Look at it again, and then decide."))
        yield Referee(sitting, record, table)
