"""Whether a change to the line-up can be taken to hold from the first turn.

The hall plays a whole block before the first score reaches the desk. A change from turn 1 would
give that block's points to whoever gets the chair, so every earlier sign of play counts too.
"""

from tourney.desk.core.desk import Desk
from tourney.desk.core.transaction import Transaction
from tourney.domain.record.match_record import MatchRecord
from tourney.games.registry import game_of, is_club_evening
from tourney.language import _
from tourney.refusal import NeedsInput
from tourney.store import printed


def needs_a_turn(desk: Desk, slug: str) -> bool:
    """Whether a change must come with its turn, which only the secretary knows."""
    with desk.reading() as tx:
        return may_have_begun(tx, tx.crosscheck(slug).record)


def turn_or_first(desk: Desk, slug: str, turn: int | None) -> int:
    """Return the turn that was given. Without one, return 1 before play, and else ask for it."""
    if turn is None and needs_a_turn(desk, slug):
        raise NeedsInput(_("Give the turn. Before play it is 1."))
    return turn or 1


def may_have_begun(tx: Transaction, record: MatchRecord) -> bool:
    """Whether anything shows that a match in cells may be past its first turn."""
    match = record.match
    if game_of(match).has_rounds:  # A latecomer joins the next round that is drawn.
        return False
    if record.has_scores or record.board or record.tops:
        return True
    # A club evening prints nothing: its cells are read out, and then it starts.
    return bool(record.lineup.cells) and (is_club_evening(match) or printed.has_any(tx.db, match))
