"""Giving chairs to a line-up of release 0.1.0, which did not record columns on the paper.

Its seats have no `precedence`, and their `chair` is only a place in line. A cell's papers listed
its players in that line, without gaps, and were printed again whenever someone joined the cell. So
a player's chair is their column on the last such print.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from tourney.domain.record.lineup import Change, ChangeKind
from tourney.domain.record.places import Place


def with_chairs(changes: tuple[Change, ...]) -> tuple[Change, ...]:
    """Return a line-up's journal with a chair and a precedence in every seat."""
    if not any(map(_lacks_chairs, changes)):
        return changes
    converted, standing = [], [_Papers()]  # An undo goes back to the papers before its change.
    for change in changes:
        if change.kind is ChangeKind.UNDO:
            standing = standing[:-1] or standing
        else:
            standing.append(papers := standing[-1].without(change.removed))
            if _lacks_chairs(change):
                change = replace(change, placed=papers.add(change.placed))
        converted.append(change)
    return tuple(converted)


def _lacks_chairs(change: Change) -> bool:
    return any(not seat.precedence for place in change.placed for seat in place.seats)


@dataclass
class _Papers:
    """The players as they were recorded, and the columns on each cell's last papers."""

    recorded: dict[str, Place] = field(default_factory=dict)
    columns: dict[int, list[str]] = field(default_factory=dict)

    def without(self, players: tuple[str, ...]) -> "_Papers":
        """Return a copy without these players. Their columns stay until the next print."""
        recorded = {p: place for p, place in self.recorded.items() if p not in players}
        return _Papers(recorded, dict(self.columns))

    def add(self, placed: Iterable[Place]) -> tuple[Place, ...]:
        """Record these places, and return them and those of their cell-mates with chairs."""
        joined, affected = set[int](), []
        for place in placed:
            before = self.recorded.get(place.player, Place(place.player)).seats
            joined.update(seat.cell for seat in place.seats if seat not in before)
            self.recorded[place.player] = place
            affected.append(place.player)
        lines = defaultdict[int, dict[str, int]](dict)
        for place in self.recorded.values() if joined else ():
            for seat in (seat for seat in place.seats if seat.cell in joined):
                lines[seat.cell].setdefault(place.player, seat.chair)
        for cell, line in lines.items():
            self.columns[cell] = sorted(line, key=line.__getitem__)
            affected += line
        return tuple(self._with_chairs(self.recorded[player]) for player in dict.fromkeys(affected))

    def _with_chairs(self, place: Place) -> Place:
        seats = (
            replace(s, chair=self.columns[s.cell].index(place.player) + 1, precedence=s.chair)
            for s in place.seats
        )
        return replace(place, seats=tuple(seats))
