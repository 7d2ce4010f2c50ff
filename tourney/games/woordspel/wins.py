"""Wins and points difference in a tournament of games for two."""

from collections.abc import Mapping
from typing import NamedTuple

from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.ranking.match_methods import Merit, RankingMethod
from tourney.language import N_


class Balance(NamedTuple):
    """In the order in which they rank."""

    half_wins: int
    difference: int


def balances(check: CrossCheck, rounds: int) -> dict[str, Balance]:
    """Of those whose games all have both scores. A bye is a win with no difference."""
    found = dict.fromkeys(check.verdicts, Balance(0, 0))

    def add(player: str, half_wins: int, difference: int) -> None:
        if before := found.get(player):
            found[player] = Balance(before.half_wins + half_wins, before.difference + difference)

    for paired in list(check.record.schedule.rounds.values())[:rounds]:
        for player in paired.byes:
            add(player, 2, 0)
        for table in paired.tables:
            for player, opponent in (table, table[::-1]):
                own, other = (
                    check.verdicts[it][paired.number - 1].score for it in (player, opponent)
                )
                if own is None or other is None:
                    found.pop(player, None)
                else:
                    add(player, (own >= other) + (own > other), own - other)
    return found


class MostWins(RankingMethod):
    """Woordspel's ranking: by wins, and then by the difference in points."""

    explanation = N_("By wins, then by points difference. A draw is half a win, and a bye one.")
    counts_wins = True

    def merits(self, check: CrossCheck, totals: Mapping[str, int], blocks: int) -> dict[str, Merit]:
        return {
            player: Merit(own, half_wins=own.half_wins, difference=own.difference)
            for player, own in balances(check, blocks).items()
            if player in totals
        }
