"""Chairs for a line-up from a version 1 match file, which did not record columns on the paper.

In that version a cell's papers list its players in line, without gaps, and are printed again
whenever someone joins the cell. So a player's chair is their column on the last such print.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from tourney.domain.record.places import Place


def lacks_chairs(places: Iterable[Place]) -> bool:
    """Whether any of these places has a seat from a version 1 match file."""
    return any(not seat.precedence for place in places for seat in place.seats)


class FirstPapers:
    """The columns of each cell's papers, kept up to date while such a line-up is replayed."""

    def __init__(self) -> None:
        self._recorded: dict[str, Place] = {}
        self._columns: dict[int, list[str]] = {}

    def remove(self, player: str) -> None:
        self._recorded.pop(player, None)

    def place(self, placed: Iterable[Place]) -> list[Place]:
        """Return these places, and those of their cell-mates, with chairs."""
        joined, affected = set[int](), []
        for place in placed:
            before = self._recorded.get(place.player, Place(place.player)).seats
            joined.update(seat.cell for seat in place.seats if seat not in before)
            self._recorded[place.player] = place
            affected.append(place.player)
        lines = defaultdict[int, dict[str, int]](dict)
        for place in self._recorded.values() if joined else ():
            for seat in (seat for seat in place.seats if seat.cell in joined):
                lines[seat.cell].setdefault(place.player, seat.chair)
        for cell, line in lines.items():
            self._columns[cell] = sorted(line, key=line.__getitem__)
            affected += line
        return [self._with_chairs(self._recorded[player]) for player in dict.fromkeys(affected)]

    def _with_chairs(self, place: Place) -> Place:
        seats = (
            replace(s, chair=self._columns[s.cell].index(place.player) + 1, precedence=s.chair)
            for s in place.seats
        )
        return replace(place, seats=tuple(seats))
