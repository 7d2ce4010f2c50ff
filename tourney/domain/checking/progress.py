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
    """Return the state that most needs attention, or AGREED if there are none."""
    return min(states, key=_MOST_URGENT_FIRST.index, default=State.AGREED)


def cell_states(check: CrossCheck) -> dict[int, list[State]]:
    """Return the state that most needs attention, for each cell and block.

    Any dispute counts as a conflict.
    """
    disputed = {(p.verdict.player, p.verdict.block) for p in check.disputes()}
    lineup = check.record.lineup

    def state(cell: int, block: Block) -> State:
        states = (
            State.CONFLICT
            if (p.player, block) in disputed
            else check.verdicts[p.player][block.number - 1].state
            for p in lineup.on_stub(cell, block)
            if check.record.needs_scores(p.player)
        )
        return most_urgent(states)

    blocks = check.record.match.blocks
    return {cell: [state(cell, block) for block in blocks] for cell in lineup.cells}


def state_counts(check: CrossCheck, after: int) -> dict[State, int]:
    """Count the scores up to this turn as the in-tray marks them: any dispute is a conflict."""
    counts = check.counts(after)
    disputed = {(p.verdict.player, p.verdict.block): p.verdict for p in check.disputes()}
    for verdict in (verdict for verdict in disputed.values() if verdict.block.last <= after):
        counts[verdict.state] -= 1
        counts[State.CONFLICT] += 1
    return counts


def stubs_of(record: MatchRecord, cell: int) -> dict[Stub, bool]:
    """Return the stubs that a cell hands in, in order, and whether each is typed in full."""
    return {
        Stub(cell, block.number, source): all(
            record.written_score(p.player, block.number, source)
            for p in participations
            if record.needs_scores(p.player)
        )
        for block in record.match.blocks
        if (participations := record.lineup.on_stub(cell, block))
        for source in Source
    }


def lacks_a_sheet(record: MatchRecord, player: str, block: int) -> bool:
    """Whether a player's figure on the sheet is still wanted: there is none, and no ruling."""
    is_in = record.written_score(player, block, Source.SHEET) or record.ruling(player, block)
    return record.needs_scores(player) and not is_in


def cells_without_a_sheet(record: MatchRecord, block: Block) -> list[int]:
    """Return the cells of which a figure on the sheet is still wanted for this block."""
    return [
        cell
        for cell in record.lineup.cells
        if any(
            lacks_a_sheet(record, p.player, block.number)
            for p in record.lineup.on_stub(cell, block)
        )
    ]


def typed_the_other_paper(record: MatchRecord, stub: Stub, clerk: str) -> bool:
    """Whether this clerk typed the stub's counterpart, in a match that wants two clerks."""
    participations = record.lineup.on_stub(stub.cell, record.match.block(stub.block))
    return any(
        typed_the_other_figure(record, p.player, stub.block, stub.source, clerk)
        for p in participations
    )


def typed_the_other_figure(
    record: MatchRecord, player: str, block: int, source: Source, clerk: str
) -> bool:
    """Whether this clerk typed a score from the other paper, in a match that wants two clerks."""
    (other,) = set(Source) - {source}
    stamp = record.typist(player, block, other) if record.match.second_clerk else None
    return stamp is not None and name_key(stamp.by) == name_key(clerk)


def awaited_stubs(record: MatchRecord) -> list[Stub]:
    """Return the stubs of this break and earlier ones that are still to be typed.

    Sheets come first, because they give a list soonest.
    """
    now = record.current_block.number
    awaited = (
        stub
        for cell in record.lineup.cells
        for stub, is_typed in stubs_of(record, cell).items()
        if stub.block <= now and _is_awaited(record, stub, is_typed)
    )
    return sorted(awaited, key=lambda stub: (stub.source is Source.STRIP, stub.block))


def stub_after(record: MatchRecord, saved: Stub) -> Stub | None:
    """Return the same paper of the next cell that still awaits it, going round to cell 1."""
    same_paper = (
        stub
        for cell in record.lineup.cells
        if (stub := Stub(cell, saved.block, saved.source)) != saved
        and not stubs_of(record, cell).get(stub, True)
    )
    return min(same_paper, key=lambda stub: stub.cell < saved.cell, default=None)


def next_stub(record: MatchRecord, cell: int) -> Stub | None:
    """Return the cell's stub that a clerk most likely holds.

    That is the first one awaited in this break, or else the nearest awaited one, earlier breaks
    first.
    """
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
