"""Typing a table's result from paper. Each paper has everyone's score, and is cross-checked."""

from collections.abc import Sequence

from tourney.desk import phrases
from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt, require_fresh
from tourney.desk.referee.tables import TableAddress
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.rounds import GameTable
from tourney.domain.record.scores import Figure, Reading, Source, WrittenScore
from tourney.games.registry import game_of
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import journals

_HIGHEST_LIKELY_SCORE = 999  # A higher score is saved, but with a warning.


def paper_of(record: MatchRecord, table: GameTable, source: Source) -> dict[str, WrittenScore]:
    """Return what one of a table's papers says now, keyed by player id."""
    return {
        player: record.written_score(player, table.round_number, source) for player in table.players
    }


def hand_in(
    desk: Desk, address: TableAddress, source: Source, scores: Sequence[int] | None
) -> Receipt:
    """Save the scores of one of a table's papers, given in the order of the chairs.

    None for `scores` wipes a paper that was typed at the wrong table.
    """
    with desk.writing() as tx:
        record = tx.open_record(address.slug)
        table = record.schedule.table(address.round_number, address.number)
        if scores is not None and len(scores) != len(table.players):
            raise Refusal(_("Give a score for each of the {n} players.", n=len(table.players)))
        stored = paper_of(record, table, source)
        typed = (
            [WrittenScore(Figure(score)) for score in scores]
            if scores
            else [WrittenScore()] * len(stored)
        )
        readings = [
            Reading(player, table.round_number, source, written_score, tx.stamp)
            for player, written_score in zip(table.players, typed, strict=True)
            if written_score != stored[player]
        ]
        if readings:
            require_fresh(address.seen, stored, [" – ".join(map(str, stored.values()))])
            journals.append(tx.db, record.match, readings)
    doubts = [
        _("{score} is unusually high.", score=score)
        for score in scores or ()
        if score > _HIGHEST_LIKELY_SCORE
    ]
    paper = phrases.source(source, game_of(record.match).vocabulary)
    what = f"{phrases.table(table.round_number, table.number)}, {paper}"
    return Receipt(_("Saved: {what}.", what=what.lower()), warnings=doubts)
