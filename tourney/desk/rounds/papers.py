"""A table's result from paper. Each paper has everyone's score, and goes to the cross-check."""

from collections.abc import Sequence

from tourney.desk import phrases
from tourney.desk.answers import Receipt, require_fresh
from tourney.desk.rounds.tables import Spot
from tourney.desk.workspace import Desk
from tourney.domain.record import MatchRecord
from tourney.domain.rounds import Table
from tourney.domain.scores import Figure, Jotting, Reading, Source
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import journals

_UNLIKELY = 999


def paper_of(record: MatchRecord, table: Table, source: Source) -> dict[str, Jotting]:
    return {it: record.jotting(it, table.round_number, source) for it in table.players}


def hand_in(desk: Desk, spot: Spot, source: Source, scores: Sequence[int] | None) -> Receipt:
    """In the order of the chairs. None wipes a paper that was typed at the wrong table."""
    with desk.writing(keeps_frames=True) as sitting:
        record = sitting.open_record(spot.slug)
        table = record.schedule.table(spot.round_number, spot.number)
        if scores is not None and len(scores) != len(table.players):
            raise Refusal(_("Give a score for each of the {n} players.", n=len(table.players)))
        stored = paper_of(record, table, source)
        typed = [Jotting(Figure(it)) for it in scores] if scores else [Jotting()] * len(stored)
        readings = [
            Reading(player, table.round_number, source, jotting, sitting.stamp)
            for player, jotting in zip(table.players, typed, strict=True)
            if jotting != stored[player]
        ]
        if readings:
            require_fresh(spot.seen, stored, [" – ".join(map(str, stored.values()))])
            journals.append(sitting.db, record.match, readings)
    doubts = [_("{score} is unusually high.", score=it) for it in scores or () if it > _UNLIKELY]
    what = f"{phrases.table(table.round_number, table.number)}, {phrases.source(source, True)}"
    return Receipt(_("Saved: {what}.", what=what.lower()), warnings=doubts)
