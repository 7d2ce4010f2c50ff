"""Likely causes of a conflict. A hint says where to look; it never decides."""

from collections.abc import Sequence
from enum import StrEnum

from tourney.domain.checking.verdicts import Verdict


class Hint(StrEnum):
    """A likely cause of a conflict between sheet and strip."""

    TRANSPOSED = "transposed"
    SWAPPED_PLAYERS = "swapped-players"
    RUNNING_TOTAL = "running-total"
    ADDITION = "addition"


def hint_for(verdict: Verdict, earlier: Sequence[Verdict], mirrored: bool) -> Hint | None:
    """Return the likely cause of a conflict, if one stands out.

    `mirrored` says that another player has the same two figures the other way round.
    """
    sheet, strip = verdict.sheet, verdict.strip
    if sheet.score is not None and strip.score is not None and sheet.score != strip.score:
        if mirrored:
            return Hint.SWAPPED_PLAYERS
        if abs(sheet.score - strip.score) in _totals_before(earlier):
            return Hint.RUNNING_TOTAL
    if any(paper.turns and not paper.adds_up for paper in (sheet, strip)):
        return Hint.ADDITION
    figures = [(sheet.turns[t].points, strip.turns[t].points) for t in verdict.differing_turns]
    if _transposed(sheet.figure, strip.figure) or any(_transposed(*both) for both in figures):
        return Hint.TRANSPOSED
    return None


def _totals_before(earlier: Sequence[Verdict]) -> set[int]:
    """Return the total of the earlier blocks: as it counts, and by each of the papers.

    Once one paper has given a running total by mistake, only the other paper's sum still fits.
    """
    versions = (
        [verdict.score for verdict in earlier],
        [verdict.sheet.score for verdict in earlier],
        [verdict.strip.score for verdict in earlier],
    )
    return {sum(filter(None, scores)) for scores in versions if None not in scores}


def _transposed(one: int | None, other: int | None) -> bool:
    """Whether two numbers are the same but for two digits that changed places."""
    first, second = str(one), str(other)
    if sorted(first) != sorted(second):
        return False
    return sum(a != b for a, b in zip(first, second, strict=True)) == 2
