"""From a cross-check to the standings."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from tourney.domain.crosscheck import CrossCheck
from tourney.domain.duels import Balance, balances
from tourney.domain.match import Block, GameKind
from tourney.domain.ranks import ranks_in_categories, shared_ranks
from tourney.domain.results import percent
from tourney.domain.standings import Awaited, Row, Standings
from tourney.domain.tiebreaks import tie_breakers
from tourney.domain.tops import sum_of_tops


class _Order(NamedTuple):
    """The ranks after some blocks, with the figures that decided them."""

    ranks: dict[str, int]
    totals: dict[str, int]
    breakers: dict[str, int]
    duels: dict[str, Balance]


def standings_after(check: CrossCheck, block: Block) -> Standings:
    record = check.record
    ranks, totals, breakers, duels = _order(check, block.number)
    ranks_before = _order(check, block.number - 1).ranks if block.number > 1 else {}
    if record.match.has_rounds and not ranks_before.keys() <= ranks.keys():
        ranks_before = {}  # all would seem to pass those who are still playing
    category_ranks = ranks_in_categories(ranks, {p.id: p.category for p in record.entrants})
    lead = max(totals.values(), default=0)
    is_malino = record.match.kind is GameKind.MALINO
    tops = sum_of_tops(check.tops, range(1, block.last + 1)) if is_malino else None
    awaited = defaultdict(list)
    for problem in check.problems(block.last):
        awaited[problem.verdict.player].append(Awaited(problem.verdict.block.number, problem.kind))
    unconfirmed = check.unconfirmed(block.last)

    rows = []
    for player in (it for it in record.entrants if record.schedule.lists(it.id, block.number)):
        place = record.lineup.places[player.id]
        total, rank, before = (
            totals.get(player.id),
            ranks.get(player.id),
            ranks_before.get(player.id),
        )
        balance = duels.get(player.id) if rank else None
        rows.append(
            Row(
                player=player.id,
                club=player.club,
                category=player.category,
                blocks=tuple(v.score for v in check.verdicts[player.id][: block.number]),
                total=total,
                rank=rank,
                category_rank=category_ranks.get(player.id),
                gap=None if total is None or balance else lead - total,
                gained=before - rank if before and rank else None,
                percent=percent(total, tops),
                percent_of_winner=percent(total, lead) if is_malino else None,
                first_turn=place.first_turn,
                left_after=None if place.stays_for(block.last) else place.last_turn,
                awaited=tuple(awaited[player.id]),
                tie_breaker=breakers.get(player.id),
                half_wins=balance.half_wins if balance else None,
                difference=balance.difference if balance else None,
                unconfirmed=player.id in unconfirmed,
            )
        )
    # The entrants are alphabetical, and the sort keeps equals in that order.
    rows.sort(key=lambda row: (row.rank is None, row.rank))
    match = record.match
    return Standings(block.last, tuple(rows), tops, match.single_entry, match.tie_break)


def ranks_by_block(check: CrossCheck, blocks: int) -> list[dict[str, int]]:
    """Each ranked player's rank after block 1, 2, …"""
    return [_order(check, n).ranks for n in range(1, blocks + 1)]


def _order(check: CrossCheck, blocks: int) -> _Order:
    duels = balances(check, blocks) if check.record.match.kind is GameKind.WOORDSPEL else None
    totals = _totals(check, blocks, duels)
    breakers = tie_breakers(check, totals, blocks)
    if duels:
        ranks = shared_ranks({p: (duels[p].half_wins, duels[p].difference) for p in totals})
    else:
        ranks = shared_ranks({p: (total, breakers.get(p, 0)) for p, total in totals.items()})
    return _Order(ranks, totals, breakers, duels or {})


def _totals(check: CrossCheck, blocks: int, duels: Mapping[str, Balance] | None) -> dict[str, int]:
    """Of those who have a score for each of the first so many blocks."""
    totals = {}
    for player, verdicts in check.verdicts.items():
        scores = [score for v in verdicts[:blocks] if (score := v.score) is not None]
        is_known = len(scores) == blocks and (duels is None or player in duels)
        if is_known and check.record.schedule.lists(player, blocks):
            totals[player] = sum(scores)
    return totals
