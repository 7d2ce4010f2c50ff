"""Spotting a newcomer whose running total goes on from that of the chair's previous player.

A cell that does this does it on both papers, so the cross-check alone would agree with it.
"""

from collections.abc import Iterator, Mapping, Sequence

from tourney.domain.checking.verdicts import OpenTotal, Verdict
from tourney.domain.record.match_record import MatchRecord


def inherited_totals(
    record: MatchRecord, verdicts: Mapping[str, Sequence[Verdict]], after: int
) -> Iterator[OpenTotal]:
    """Yield a question for each newcomer whose first figure may include an earlier total.

    That is a figure that beats the whole hall per turn, and is at least the previous player's
    total.
    """
    for participation in record.lineup.participations.values():
        if participation.first_turn == 1 or not (
            earlier := record.lineup.predecessor(participation)
        ):
            continue
        first = next(
            (verdict for verdict in verdicts[participation.player] if verdict.played), None
        )
        if first is None or first.block.last > after or first.ruling or first.score is None:
            continue
        index = first.block.number - 1
        inherited = sum(verdict.score or 0 for verdict in verdicts[earlier.player][: index + 1])
        hall = (
            theirs[index] for player, theirs in verdicts.items() if player != participation.player
        )
        if 0 < inherited <= first.score and all(_pace(first) > _pace(other) for other in hall):
            others = (first.score - inherited,)
            yield OpenTotal(
                participation.player, first.block, 0, first.score, others, earlier.player
            )


def _pace(verdict: Verdict) -> float:
    """Return the mean score of the turns played."""
    return (verdict.score or 0) / len(verdict.played) if verdict.played else 0
