"""How far the papers of each cell have come."""

from collections.abc import Iterable

from tourney.domain.checking.codes import Stub
from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.checking.verdicts import State
from tourney.domain.players.names import name_key
from tourney.domain.record.match import Block
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Source

_MOST_URGENT_FIRST = (State.CONFLICT, State.MISSING, State.SINGLE, State.RULED, State.AGREED)


def most_urgent(states: Iterable[State]) -> State:
    return min(states, key=_MOST_URGENT_FIRST.index, default=State.AGREED)


def cell_states(check: CrossCheck) -> dict[int, list[State]]:
    """For each cell and block, the state that most needs attention.

    A flag or a question about a total counts as a conflict.
    """
    disputed = {(p.verdict.player, p.verdict.block) for p in check.disputes()}
    if not check.record.official:
        disputed |= {
            (q.player, q.block) for q in check.open_totals(check.record.current_block.last)
        }
    lineup = check.record.lineup

    def state(cell: int, block: Block) -> State:
        states = (
            State.CONFLICT
            if (place.player, block) in disputed
            else check.verdicts[place.player][block.number - 1].state
            for place in lineup.on_stub(cell, block)
        )
        return most_urgent(states)

    blocks = check.record.match.blocks
    return {cell: [state(cell, block) for block in blocks] for cell in lineup.cells}


def stubs_of(record: MatchRecord, cell: int) -> dict[Stub, bool]:
    """The stubs that a cell hands in, in order, and whether each has been typed in full."""
    return {
        Stub(cell, block.number, source): all(
            record.written_score(place.player, block.number, source) for place in places
        )
        for block in record.match.blocks
        if (places := record.lineup.on_stub(cell, block))
        for source in Source
    }


def typed_the_other_paper(record: MatchRecord, stub: Stub, clerk: str) -> bool:
    """In a match that wants sheet and strip from different people."""
    if not record.match.second_clerk:
        return False
    (other,) = set(Source) - {stub.source}
    places = record.lineup.on_stub(stub.cell, record.match.block(stub.block))
    stamps = (record.typist(place.player, stub.block, other) for place in places)
    return any(stamp and name_key(stamp.by) == name_key(clerk) for stamp in stamps)


def awaited_stubs(record: MatchRecord) -> list[Stub]:
    """Those of this break and earlier ones. Sheets come first: they give a list soonest."""
    now = record.current_block.number
    awaited = (
        stub
        for cell in record.lineup.cells
        for stub, is_typed in stubs_of(record, cell).items()
        if stub.block <= now and _is_awaited(record, stub, is_typed)
    )
    return sorted(awaited, key=lambda stub: (stub.source is Source.STRIP, stub.block))


def next_stub(record: MatchRecord, cell: int) -> Stub | None:
    """The one that a clerk most likely holds: the first that is awaited in this break."""
    stubs, now = stubs_of(record, cell), record.current_block.number
    return min(
        stubs,
        key=lambda stub: (
            not _is_awaited(record, stub, stubs[stub]),
            stub.block > now,
            abs(stub.block - now),
        ),
        default=None,
    )


def _is_awaited(record: MatchRecord, stub: Stub, is_typed: bool) -> bool:
    return not is_typed and not (record.match.single_entry and stub.source is Source.STRIP)
