"""Saving one figure from the score grid, where a score also says that its player is there.

Such a reading goes by name, and so has no position on a stub. Each field is saved on its own, so
that one that is refused holds up no other.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from tourney.desk.core.desk import Desk
from tourney.desk.core.transaction import Transaction
from tourney.desk.lineup.checkin import record_check_in
from tourney.desk.lineup.lineup_changes import record_change
from tourney.desk.scoring.entry import Clash, DoubtfulEntry, TypedLine, clash_line
from tourney.desk.scoring.grid import GridField, field_of
from tourney.domain.checking.doubts import doubt_about_low_score, doubts_about
from tourney.domain.checking.progress import typed_the_other_figure
from tourney.domain.record.lineup import ChangeKind
from tourney.domain.record.match import Block
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import UNKNOWN, Reading, Source, WrittenScore, parse_subtotal
from tourney.domain.text import clean
from tourney.games.registry import require_cell_game
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import journals


@dataclass(frozen=True)
class TypedFigure:
    """What was typed in one field of the grid. `revision` is the one that the field showed."""

    player: str
    block: int
    source: Source
    text: str
    revision: int


@dataclass(frozen=True)
class SavedFigure:
    """The field as it is stored now, with any advice on a chair that the player was given."""

    field: GridField
    advice: Sequence[str]


def save_figure(
    desk: Desk, slug: str, typed: TypedFigure, accept_doubts: bool = False
) -> SavedFigure:
    """Store one figure as a reading, and return once that is on disk.

    A figure, or a slash for an unknown one, checks its player in. Like a stub, it raises Clash if
    someone else saved first, and DoubtfulEntry for doubts that have not been accepted.
    """
    line = TypedLine(0, typed.revision, parse_subtotal(typed.text), {})
    with desk.writing() as tx:
        record, player = tx.open_record(slug), tx.player(typed.player)
        require_cell_game(record.match)
        block, advice = record.match.block(typed.block), []
        if (
            line.subtotal or clean(typed.text) == UNKNOWN
        ) and player.id not in record.lineup.participations:
            receipt = record_check_in(tx, record, [player], None)
            record, advice = tx.record(slug), [*receipt.details, *receipt.warnings]
        history = record.revisions(player.id, block.number, typed.source)
        if (written_score := line.change_to(history, block)) is not None:
            _require_allowed(tx, record, typed, block, written_score)
            if typed.revision != len(history) - 1:
                details = [clash_line(player.name, history[-1], written_score)]
                raise Clash(details, {player.id: len(history) - 1})
            reading = Reading(player.id, block.number, typed.source, written_score, tx.stamp)
            if player.id in record.lineup.participations and not accept_doubts:
                _require_no_doubts(record, reading)
            journals.append(tx.db, record.match, [reading])
            record = MatchRecord.of(record, (*record.readings, reading), record.rulings)
            _withdraw_if_empty(tx, record, player.id)
    return SavedFigure(field_of(record, player.id, block, typed.source), advice)


def _require_allowed(
    tx: Transaction, record: MatchRecord, typed: TypedFigure, block: Block, score: WrittenScore
) -> None:
    if typed_the_other_figure(record, typed.player, typed.block, typed.source, tx.stamp.by):
        raise Refusal(_("You typed this score from the other paper. Leave it to another clerk."))
    if score.subtotal and score.subtotal.points and not record.played(typed.player, block):
        raise Refusal(_("This player came later or left earlier, and did not play these turns."))


def _require_no_doubts(record: MatchRecord, reading: Reading) -> None:
    doubts = doubts_about([reading], record)
    if record.match.single_entry and (low := doubt_about_low_score(record, reading)):
        doubts.append((reading.player, low))
    if doubts:
        details = [f"{record.labels[player]}: {doubt}" for player, doubt in doubts]
        raise DoubtfulEntry(details, reading.player)


def _withdraw_if_empty(tx: Transaction, record: MatchRecord, player: str) -> None:
    """Withdraw a player whose row is empty again, unless a chair shows that the player came."""
    participation = record.lineup.participations.get(player)
    if participation and not (participation.seats or record.has_any_score(player)):
        record_change(tx, record, record.lineup.without([player]), ChangeKind.WITHDRAW, [player])
