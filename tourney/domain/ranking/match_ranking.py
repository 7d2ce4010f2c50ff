"""Working out a match's standings from its cross-check."""

from collections import defaultdict

from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.ranking.arithmetic import percent
from tourney.domain.ranking.match_methods import Merit, RankingMethod
from tourney.domain.ranking.shared_ranks import ranks_in_categories, shared_ranks
from tourney.domain.record.match import Block
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.standings import Awaited, ProblemKind, Row, Standings

_UNRANKED = Merit(())
_UNCONFIRMED = (ProblemKind.RULING, ProblemKind.RUNNING_TOTAL)


def standings_after(check: CrossCheck, block: Block, method: RankingMethod) -> Standings:
    """Return the standings after a block, with a row for everyone who has taken part so far."""
    record = check.record
    known = _totals(check, block.number)
    merits = method.merits(check, known, block.number)
    totals = {player: known[player] for player in merits}
    ranks = shared_ranks({player: merit.key for player, merit in merits.items()})
    ranks_before = ranks_after(check, block.number - 1, method) if block.number > 1 else {}
    if record.schedule.rounds and not ranks_before.keys() <= ranks.keys():
        ranks_before = {}  # Everyone would seem to have passed the tables that are still playing.
    category_ranks = ranks_in_categories(ranks, {p.id: p.category for p in record.entrants})
    lead = next((totals[player] for player, rank in ranks.items() if rank == 1), 0)
    tops = check.top_after(block.last) if method.has_percentages else None
    awaited = defaultdict(list)
    for problem in check.problems(block.last):
        awaited[problem.verdict.player].append(Awaited(problem.verdict.block.number, problem.kind))

    rows = []
    for player in (p for p in record.entrants if _has_begun(record, p.id, block)):
        participation, merit = (
            record.lineup.participations[player.id],
            merits.get(player.id, _UNRANKED),
        )
        total, rank = totals.get(player.id), ranks.get(player.id)
        before, is_out = ranks_before.get(player.id), player.id in record.disqualified
        verdicts = check.verdicts[player.id][: block.number]
        rows.append(
            Row(
                player=player.id,
                club=player.club,
                category=player.category,
                blocks=tuple(None if is_out else verdict.score for verdict in verdicts),
                total=total,
                rank=rank,
                category_rank=category_ranks.get(player.id),
                gap=None if total is None or method.counts_wins else abs(lead - total),
                gained=before - rank if before and rank else None,
                percent=percent(total, tops),
                percent_of_winner=percent(total, lead) if method.has_percentages else None,
                first_turn=participation.first_turn,
                left_after=None if participation.stays_for(block.last) else participation.last_turn,
                awaited=tuple(awaited[player.id]),
                tie_breaker=merit.tie_breaker,
                half_wins=merit.half_wins,
                difference=merit.difference,
                unconfirmed=any(item.kind in _UNCONFIRMED for item in awaited[player.id]),
                team=player.team,
                disqualified=is_out,
            )
        )
    # The entrants are alphabetical, and the sort keeps equals in that order.
    rows.sort(key=lambda row: (row.disqualified, row.rank is None, row.rank))
    match = record.match
    return Standings(block.last, tuple(rows), tops, match.single_entry, match.tie_break)


def ranks_after(check: CrossCheck, blocks: int, method: RankingMethod) -> dict[str, int]:
    """Return the rank of each player who has one after so many blocks."""
    merits = method.merits(check, _totals(check, blocks), blocks)
    return shared_ranks({player: merit.key for player, merit in merits.items()})


def _has_begun(record: MatchRecord, player: str, block: Block) -> bool:
    """Whether a player has taken part by the end of a block."""
    if record.schedule.rounds:
        return record.schedule.is_in_standings(player, block.number)
    return record.lineup.participations[player].first_turn <= block.last


def _totals(check: CrossCheck, blocks: int) -> dict[str, int]:
    """Return the total of each player who can be ranked after so many blocks."""
    totals = {}
    for player, verdicts in check.verdicts.items():
        scores = [score for v in verdicts[:blocks] if (score := v.score) is not None]
        is_listed = check.record.schedule.is_in_standings(player, blocks)
        if len(scores) == blocks and is_listed and player not in check.record.disqualified:
            totals[player] = sum(scores)
    return totals
