"""The differences between two lists of standings, in words."""

from collections.abc import Mapping

from tourney.domain.record.announcements import Difference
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
