"""From a cross-check to the standings."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal

from tourney.domain.crosscheck import CrossCheck
from tourney.domain.match import Block
from tourney.domain.standings import Awaited, Row, Standings
from tourney.domain.tops import sum_of_tops


def standings_after(check: CrossCheck, block: Block) -> Standings:
    record = check.record
    totals = _totals(check, block.number)
    ranks = shared_ranks(totals)
    ranks_before = shared_ranks(_totals(check, block.number - 1)) if block.number > 1 else {}
    category_ranks = _category_ranks(check, totals)
    lead = max(totals.values(), default=0)
    tops = sum_of_tops(check.tops, range(1, block.last + 1))
    awaited = defaultdict(list)
    for problem in check.problems(block.last):
        awaited[problem.verdict.player].append(Awaited(problem.verdict.block.number, problem.kind))

    rows = []
    for player in record.entrants:
        place = record.lineup.places[player.id]
        total, rank, before = (
            totals.get(player.id),
            ranks.get(player.id),
            ranks_before.get(player.id),
        )
        rows.append(
            Row(
                player=player.id,
                club=player.club,
                category=player.category,
                blocks=tuple(v.score for v in check.verdicts[player.id][: block.number]),
                total=total,
                rank=rank,
                category_rank=category_ranks.get(player.id),
                gap=None if total is None else lead - total,
                gained=before - rank if before and rank else None,
                percent=percent(total, tops),
                percent_of_winner=percent(total, lead),
                first_turn=place.first_turn,
                left_after=None if place.stays_for(block.last) else place.last_turn,
                awaited=tuple(awaited[player.id]),
            )
        )
    # The entrants are alphabetical, and the sort keeps equals in that order.
    rows.sort(key=lambda row: (row.rank is None, row.rank))
    return Standings(block.last, tuple(rows), tops, record.match.single_entry)


def shared_ranks(totals: Mapping[str, int]) -> dict[str, int]:
    """Highest first. Equal totals share a rank, and the next is skipped: 1, 2, 2, 4."""
    first_at: dict[int, int] = {}
    for rank, total in enumerate(sorted(totals.values(), reverse=True), 1):
        first_at.setdefault(total, rank)
    return {player: first_at[total] for player, total in totals.items()}


def percent(part: int | None, whole: int | None) -> Decimal | None:
    """To two decimals with halves rounded up, in whole numbers so that no half is missed."""
    if part is None or not whole:
        return None
    return Decimal((20_000 * part + whole) // (2 * whole)).scaleb(-2)


def _totals(check: CrossCheck, blocks: int) -> dict[str, int]:
    """Of those who have a score for each of the first so many blocks."""
    totals = {}
    for player, verdicts in check.verdicts.items():
        scores = [score for v in verdicts[:blocks] if (score := v.score) is not None]
        if len(scores) == blocks:
            totals[player] = sum(scores)
    return totals


def _category_ranks(check: CrossCheck, totals: Mapping[str, int]) -> dict[str, int]:
    categories: dict[str, dict[str, int]] = defaultdict(dict)
    for player, total in totals.items():
        if category := check.record.by_id[player].category:
            categories[category][player] = total
    return {p: rank for group in categories.values() for p, rank in shared_ranks(group).items()}
