"""Lists that went out to the hall or the federation, and what changed between them."""

from collections.abc import Sequence
from dataclasses import dataclass

from tourney.domain.scores import Stamp
from tourney.domain.standings import Row, Standings
from tourney.domain.text import parse_reason


@dataclass(frozen=True)
class Announcement:
    """A numbered, frozen list. An official one closes the match."""

    number: int
    standings: Standings
    official: bool
    stamp: Stamp


@dataclass(frozen=True)
class Reopening:
    """Withdraws the official announcement with this number, so that it can be corrected."""

    announcement: int
    reason: str
    stamp: Stamp

    def __post_init__(self) -> None:
        parse_reason(self.reason)


@dataclass(frozen=True)
class Difference:
    """A row is None where the player is not on that list."""

    player: str
    before: Row | None
    after: Row | None

    @property
    def is_only_the_place(self) -> bool:
        before, after = (row and (row.blocks, row.category) for row in (self.before, self.after))
        return before == after


def corrected_by(announcement: Announcement, every: Sequence[Announcement]) -> list[Announcement]:
    """The earlier versions of this list, oldest first. So many corrections it is."""
    return [
        earlier
        for earlier in every
        if earlier.number < announcement.number
        and earlier.official == announcement.official
        and (earlier.official or earlier.standings.after == announcement.standings.after)
    ]


def differences(before: Standings, after: Standings) -> list[Difference]:
    """Everyone whose scores, rank or category changed. Those who only shifted come last."""
    old = {row.player: row for row in before.rows}
    new = {row.player: row for row in after.rows}

    def told(row: Row | None) -> object:
        return row and (row.rank, row.blocks, row.category)

    changed = (
        Difference(player, old.get(player), new.get(player))
        for player in {**new, **old}
        if told(old.get(player)) != told(new.get(player))
    )
    return sorted(changed, key=lambda difference: difference.is_only_the_place)
