"""The results that an import has read, laid out for its preview."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from tourney.domain.players.player import Player
from tourney.domain.ranking.shared_ranks import shared_ranks
from tourney.language import _, long_date


class Outcome(StrEnum):
    """What an import does with one of the matches in a file."""

    NEW = "new"
    CHANGED = "changed"
    SAME = "same"


@dataclass(frozen=True)
class ReadResult:
    """One match as the file has it, with the total of each player by name."""

    season: str
    date: datetime.date | None
    title: str
    totals: Mapping[str, int]
    maximum: int | None
    outcome: Outcome = Outcome.NEW

    @cached_property
    def ranking(self) -> list[tuple[int, str, int]]:
        """The rank, name and total of each player, with the winner first."""
        ranks = shared_ranks({name: (total,) for name, total in self.totals.items()})
        return sorted((ranks[name], name, total) for name, total in self.totals.items())

    @cached_property
    def winners(self) -> list[str]:
        return [name for rank, name, _total in self.ranking if rank == 1]


@dataclass(frozen=True)
class SeasonGrid:
    """The matches of one season side by side. The players with the most points come first."""

    name: str
    results: Sequence[ReadResult]

    @property
    def description(self) -> str:
        """The season's name with its first and last date, or "" while it has no dates."""
        dates = sorted(result.date for result in self.results if result.date)
        span = " – ".join(dict.fromkeys(map(long_date, dates[:1] + dates[-1:])))
        return span and _("Season {season}: {dates}.", season=self.name, dates=span)

    @cached_property
    def sums(self) -> dict[str, int]:
        sums = defaultdict[str, int](int)
        for result in self.results:
            for name, total in result.totals.items():
                sums[name] += total
        return dict(sorted(sums.items(), key=lambda pair: -pair[1]))


def season_grids(results: Sequence[ReadResult]) -> list[SeasonGrid]:
    by_season = defaultdict(list)
    for result in results:
        by_season[result.season].append(result)
    return [SeasonGrid(name, own) for name, own in by_season.items()]


def by_name(totals: Mapping[Player, int]) -> dict[str, int]:
    """Key totals by name. Namesakes get their numbers too, so that each keeps a row."""
    is_clear = len({player.name for player in totals}) == len(totals)
    return {
        player.name if is_clear else player.full_label: total for player, total in totals.items()
    }


def summary_of(outcomes: Counter[Outcome]) -> str:
    return _(
        "Matches: {new} new, {changed} changed, {same} unchanged.",
        new=outcomes[Outcome.NEW],
        changed=outcomes[Outcome.CHANGED],
        same=outcomes[Outcome.SAME],
    )
