"""How far the papers of each cell have come."""

from tourney.domain.codes import Stub
from tourney.domain.crosscheck import CrossCheck
from tourney.domain.match import Block
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Source
from tourney.domain.verdicts import State

_MOST_URGENT_FIRST = (State.CONFLICT, State.MISSING, State.SINGLE, State.RULED, State.AGREED)


def cell_states(check: CrossCheck) -> dict[int, list[State]]:
    """For each cell and block, the state that most needs attention. A flag counts as a conflict."""
    disputed = {(p.verdict.player, p.verdict.block) for p in check.disputes()}
    lineup = check.record.lineup

    def state(cell: int, block: Block) -> State:
        states = (
            State.CONFLICT
            if (place.player, block) in disputed
            else check.verdicts[place.player][block.number - 1].state
            for place in lineup.on_stub(cell, block)
        )
        return min(states, key=_MOST_URGENT_FIRST.index, default=State.AGREED)

    blocks = check.record.match.blocks
    return {cell: [state(cell, block) for block in blocks] for cell in lineup.cells}


def stubs_of(record: MatchRecord, cell: int) -> dict[Stub, bool]:
    """The stubs that a cell hands in, in order, and whether each has been typed in full."""
    return {
        Stub(cell, block.number, source): all(
            record.jotting(place.player, block.number, source) for place in places
        )
        for block in record.match.blocks
        if (places := record.lineup.on_stub(cell, block))
        for source in Source
    }


def next_stub(record: MatchRecord, cell: int) -> Stub | None:
    """The one that a clerk most likely holds: the first that is awaited in this break."""
    stubs, now = stubs_of(record, cell), record.current_block.number

    def is_awaited(stub: Stub) -> bool:
        return not stubs[stub] and not (record.match.single_entry and stub.source is Source.STRIP)

    return min(
        stubs,
        key=lambda stub: (not is_awaited(stub), stub.block > now, abs(stub.block - now)),
        default=None,
    )
