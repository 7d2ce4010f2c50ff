"""Storing the leader's top for each turn."""

from collections.abc import Sequence

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt, nothing_changed, require_fresh
from tourney.domain.record.scores import Tops
from tourney.games.registry import require_cell_game
from tourney.language import _, ngettext
from tourney.refusal import Refusal
from tourney.store import journals


def set_tops(
    desk: Desk, slug: str, scores: Sequence[int | None], seen: str | None = None
) -> Receipt:
    """Store the leader's tops, given from turn 1 on. Turns beyond those keep their top.

    None means that a top is not known. A top that comes from the board cannot be changed here.
    """
    with desk.writing() as tx:
        record = tx.open_record(slug)
        require_cell_game(record.match)
        turns = record.match.turns
        if len(scores) > turns:
            raise Refusal(
                _("There are {given} tops for {turns} turns.", given=len(scores), turns=turns)
            )
        stored = tuple(record.typed_tops.get(turn) for turn in range(1, turns + 1))
        board_tops = record.board_game.tops
        if conflicting := [
            n
            for n, top in enumerate(scores, 1)
            if n in board_tops and top not in (board_tops[n], None)
        ]:
            raise Refusal(
                _(
                    "The top of turn {turn} comes from the board. Overrule it there.",
                    turn=conflicting[0],
                )
            )
        given = (*scores, *stored[len(scores) :])
        tops = tuple(stored[n - 1] if n in board_tops else top for n, top in enumerate(given, 1))
        if tops != stored:
            require_fresh(seen, record.tops, [written_tops(stored)])
            journals.append(tx.db, record.match, [Tops(tops, tx.stamp, record.maximum)])
    known = sum(top is not None or n in board_tops for n, top in enumerate(tops, 1))
    summary = ngettext("{n} top is known.", "{n} tops are known.", known)
    return Receipt(summary if tops != stored else f"{nothing_changed().summary} {summary}")


def written_tops(tops: Sequence[int | None]) -> str:
    """Write tops as they are typed, with a slash for each unknown one before the last known."""
    return " ".join("/" if top is None else str(top) for top in tops).rstrip("/ ") or "/"
