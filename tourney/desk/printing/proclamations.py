"""The parts of a proclamation, which one game and the games together share."""

from collections.abc import Sequence

from tourney.desk import phrases
from tourney.domain.ranking.awards import Award
from tourney.domain.record.prize_list import PrizeKind
from tourney.language import _, enumeration
from tourney_reports.documents import Finisher, RankCall


def call(rank: int, points: str, finishers: Sequence[Finisher]) -> RankCall:
    """Return one rank of a proclamation, which says so if it is shared."""
    tie = _("Place {rank} is shared by {count} players", rank=rank, count=len(finishers))
    return RankCall(rank, points, tuple(finishers), tie if len(finishers) > 1 else "")


def prize_of(player: str, awards: Sequence[Award]) -> str:
    """Name the prize that a player wins, if there is one."""
    return next((phrases.award(award) for award in awards if award.winner.key == player), "")


def first_in(category: str, category_rank: int | None, awards: Sequence[Award]) -> str:
    """Say that a player is first in a category, unless its first prize may go to another."""
    if category_rank != 1 or any(award.kind is PrizeKind.CATEGORY for award in awards):
        return ""
    return _("first in category {category}", category=category)


def team_calls(awards: Sequence[Award]) -> tuple[RankCall, ...]:
    """Return a call for each team that wins a prize, with the best last."""
    return tuple(
        RankCall(
            won.position, "", (Finisher(won.winner.name, won.winner.detail, phrases.award(won)),)
        )
        for won in reversed(awards)
        if won.kind is PrizeKind.TEAM
    )


def disqualified(names: Sequence[str]) -> list[str]:
    """Return the notice that stands in for the calls of disqualified players."""
    return [_("Disqualified: {players}.", players=enumeration(names))] if names else []
