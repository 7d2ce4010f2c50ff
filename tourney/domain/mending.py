"""Local repairs to a line-up. No cell is renumbered, and printed papers keep their order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tourney.domain.draw import strongest_first
from tourney.domain.lineup import FULL_CELL, Lineup, Place, Seat, Wishes
from tourney.domain.mates import Costs, History
from tourney.language import _
from tourney.refusal import Refusal


def seat_draw(lineup: Lineup, cells: Sequence[Sequence[str]]) -> Lineup:
    return lineup.having(
        *(
            replace(lineup.places[player], seats=(Seat(cell, chair),))
            for cell, players in enumerate(cells, 1)
            for chair, player in enumerate(players, 1)
        )
    )


def seat_latecomers(
    lineup: Lineup, players: Sequence[str], turn: int, history: History, wishes: Wishes
) -> Lineup:
    """Give each a free chair. Without one, open a new cell with a player from a full one."""
    costs, fixed = Costs(history, wishes), dict(wishes.fixed)
    for at, player in enumerate(players, 1):
        sitters = {
            cell: [place.player for place in lineup.staying(cell, turn)] for cell in lineup.cells
        }
        cell = _free_chair(player, sitters, costs, fixed.get(player))
        if cell is None:
            cell = max(lineup.cells) + 1
            # While others still wait, the next of them joins and nobody has to move.
            if at == len(players) and (partner := _partner(player, sitters, costs, fixed)):
                lineup = move(lineup, partner, cell, turn)
        lineup = move(lineup.having(Place(player, first_turn=turn)), player, cell, turn)
    return lineup


def move(lineup: Lineup, player: str, cell: int, turn: int) -> Lineup:
    """Seat a player last in a cell. Blocks that ended before this turn stay on the old papers."""
    place = lineup.places[player]
    if place.cell == cell:
        return lineup
    chairs = [s.chair for p in lineup.cells.get(cell, []) for s in p.seats if s.cell == cell]
    seat = Seat(cell, max(chairs, default=0) + 1, since=turn)
    kept = [old for old in place.seats if max(old.since, place.first_turn) < turn]
    return lineup.having(replace(place, seats=(*kept, seat)))


def swap(lineup: Lineup, one: str, other: str, strengths: Mapping[str, float | None]) -> Lineup:
    """Exchange two players for the whole match. The strongest of each cell becomes its head."""
    first, second = lineup.places[one], lineup.places[other]
    if first.cell == second.cell:
        raise Refusal(_("These two players are in the same cell already."))
    lineup = lineup.having(replace(first, seats=second.seats), replace(second, seats=first.seats))
    for cell in {seat.cell for seat in first.seats + second.seats}:
        ranked = strongest_first((place.player for place in lineup.cells[cell]), strengths)
        for chair, player in enumerate(ranked, 1):
            place = lineup.places[player]
            seats = (replace(s, chair=chair) if s.cell == cell else s for s in place.seats)
            lineup = lineup.having(replace(place, seats=tuple(seats)))
    return lineup


def substitute(lineup: Lineup, leaver: str, newcomer: str, turn: int) -> Lineup:
    """The newcomer plays from this turn on. Each of the two keeps their own points."""
    place = lineup.places[leaver]
    if turn <= place.first_turn:
        return lineup.without([leaver]).having(Place(newcomer, turn, seats=place.seats))
    last_turn = min(turn - 1, place.last_turn or turn)
    lineup = lineup.having(replace(place, last_turn=last_turn), Place(newcomer, turn))
    return lineup if place.cell is None else move(lineup, newcomer, place.cell, turn)


def overfull_cells(lineup: Lineup, last_turn: int) -> list[int]:
    """Those that would finish the match with more players than the rules allow."""
    return [cell for cell in lineup.cells if len(lineup.staying(cell, last_turn)) > FULL_CELL]


def _free_chair(
    player: str, sitters: Mapping[int, list[str]], costs: Costs, wished: int | None
) -> int | None:
    """The wished cell, else that of someone alone, else the one with the fewest repeats."""
    options = [
        (cell != wished, len(mates), costs.of_cell([player, *mates]) - costs.of_cell(mates), cell)
        for cell, mates in sitters.items()
        if 0 < len(mates) < FULL_CELL
    ]
    return min(options)[-1] if options else None


def _partner(
    player: str, sitters: Mapping[int, list[str]], costs: Costs, fixed: Mapping[str, int]
) -> str | None:
    """The last player of a full cell: head and assistant stay with their sheet."""
    options = [
        (mates[-1] in fixed, costs.of_cell([player, mates[-1]]), -cell, mates[-1])
        for cell, mates in sitters.items()
        if mates
    ]
    return min(options)[-1] if options else None
