"""Wins and points difference in a tournament of games for two."""

from collections.abc import Mapping
from typing import NamedTuple

from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.ranking.match_methods import Merit, RankingMethod
from tourney.language import N_


class Balance(NamedTuple):
    """A player's wins, counted in halves, and points difference. A higher tuple ranks higher."""

    half_wins: int
    difference: int


def balances(check: CrossCheck, rounds: int) -> dict[str, Balance]:
    """Return each player's balance after this many rounds.

    A player is left out if one of their games lacks a score. A bye is a win with no difference.
    A player who did not come loses, also if the opponent did not come either.
    """
    by_player = dict.fromkeys(check.verdicts, Balance(0, 0))

    def add(player: str, half_wins: int, difference: int) -> None:
        if before := by_player.get(player):
            by_player[player] = Balance(
                before.half_wins + half_wins, before.difference + difference
            )

    for paired in list(check.record.schedule.rounds.values())[:rounds]:
        for player in paired.byes:
            add(player, 2, 0)
        for table in paired.tables:
            for player, opponent in (table, table[::-1]):
                own, other = (
                    check.verdicts[side][paired.number - 1] for side in (player, opponent)
                )
                if own.score is None or other.score is None:
                    by_player.pop(player, None)
                elif own.is_absent or other.is_absent:
                    add(player, 0 if own.is_absent else 2, own.score - other.score)
                else:
                    margin = own.score - other.score
                    add(player, (margin >= 0) + (margin > 0), margin)
    return by_player


class MostWins(RankingMethod):
    """Woordspel's ranking: by wins, and then by the difference in points."""

    explanation = N_("By wins, then by points difference. A draw is half a win, and a bye one.")
    counts_wins = True

    def merits(self, check: CrossCheck, totals: Mapping[str, int], blocks: int) -> dict[str, Merit]:
        return {
            player: Merit(balance, half_wins=balance.half_wins, difference=balance.difference)
            for player, balance in balances(check, blocks).items()
            if player in totals
        }
