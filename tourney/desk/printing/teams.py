"""The table of clubs or teams, with the players who count for each."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from tourney.desk.printing.columns import rank_column
from tourney.domain.ranking.clubs import Team
from tourney.language import _
from tourney_reports.documents import Column, Table, Value


def teams_table(
    teams: Sequence[Team],
    labels: Mapping[str, str],
    points: Callable[[Fraction], Value],
    by_labels: bool,
) -> Table:
    """Return the table. The sums of a club with too few players are left empty."""
    columns = (
        rank_column(),
        Column(_("Team") if by_labels else _("Club"), 22),
        Column(_("Sum of places"), 12, numeric=True, strong=True),
        Column(_("Points"), 10, numeric=True),
        Column(_("Players, with their places"), 80),
        Column(_("Remark"), 18, aside=True),
    )
    rows = tuple(
        (
            team.rank,
            team.club,
            team.rank_sum if team.rank else None,
            points(team.points) if team.rank else None,
            " · ".join(f"{member.rank}. {labels[member.player]}" for member in team.members),
            "" if team.rank else _("too few players"),
        )
        for team in teams
    )
    return Table(_("By team") if by_labels else _("By club"), columns, rows)
