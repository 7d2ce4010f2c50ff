"""Results in words: the differences between two lists, prize lists, and who won a prize."""

from collections.abc import Mapping

from tourney.domain.ranking.awards import Award
from tourney.domain.record.announcements import Difference
from tourney.domain.record.prize_list import Prize, PrizeKind
from tourney.domain.record.standings import Row
from tourney.language import _


def standing(row: Row | None) -> str:
    """Describe a row's place and points in a few words, for comparing two lists."""
    if row is None:
        return _("not on the list")
    if row.disqualified:
        return _("disqualified")
    if row.total is None:
        return _("awaited")
    blocks = " + ".join(map(str, row.blocks))
    points = f"{blocks} = {row.total}" if len(row.blocks) > 1 else blocks
    ranked = _("place {rank}: {points}", rank=row.rank, points=points)
    groups = ", ".join(filter(None, (row.category, row.team)))
    return f"{ranked} ({groups})" if groups else ranked


def difference(labels: Mapping[str, str], value: Difference) -> str:
    """Describe how a player's row changed, as "name: before → after"."""
    return f"{labels[value.player]}: {' → '.join(before_and_after(value))}"


def before_and_after(value: Difference) -> tuple[str, str]:
    """Describe a row before and after a change. If only the place changed, give only that."""
    if value.before and value.after and value.is_only_the_rank:
        return _("place {rank}", rank=value.before.rank), _("place {rank}", rank=value.after.rank)
    return standing(value.before), standing(value.after)


def prize_group(kind: PrizeKind, group: str) -> str:
    """Name those who compete for a prize."""
    match kind:
        case PrizeKind.OVERALL:
            return _("Overall")
        case PrizeKind.CATEGORY:
            return _("Category {category}", category=group) if group else _("Each category")
        case PrizeKind.TAG:
            return group[:1].upper() + group[1:]
        case PrizeKind.TEAM:
            return _("Teams")


def prize_line(prize: Prize) -> str:
    return f"{prize_group(prize.kind, prize.group)}: {prize.count}"


def award(won: Award) -> str:
    """Name a prize as it is read out, such as "Second prize · Category A"."""
    first_three = {1: _("First prize"), 2: _("Second prize"), 3: _("Third prize")}
    prize = first_three.get(won.position) or _("Prize {place}", place=won.position)
    return (
        prize if won.kind is PrizeKind.OVERALL else f"{prize} · {prize_group(won.kind, won.group)}"
    )
