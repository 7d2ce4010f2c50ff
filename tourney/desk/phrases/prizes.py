"""Prize lists and the prizes that were won, in words."""

from tourney.domain.ranking.awards import Award
from tourney.domain.record.prize_list import Prize, PrizeKind
from tourney.language import _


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
