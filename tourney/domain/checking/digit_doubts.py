"""Doubts about figures that no second paper checks, and that look a digit too short or too long."""

from statistics import median_low

from tourney.domain.checking.crosscheck import verdicts_of
from tourney.domain.checking.doubts import UNLIKELY_MEAN
from tourney.domain.checking.verdicts import total_so_far
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Reading
from tourney.language import _

_FAR_APART = 4  # A digit more or less makes a factor of ten, and players differ by two or three.
_FEWEST_TURNS = 5  # In fewer turns, anyone can score next to nothing.
_LOW_MEAN = 5  # In 21 turns, this questions every total of two digits.


def doubt_about_low_score(record: MatchRecord, reading: Reading) -> str | None:
    """Return the doubt about a reading that is far below the others' scores for its block.

    The first score of a block has no others, and is held against a fixed mean per turn.
    """
    after = MatchRecord.of(record, (*record.readings, reading), record.rulings)
    means = {}
    for player in after.lineup.participations:
        verdict = verdicts_of(after, player)[reading.block - 1]
        score = verdict.papers[reading.source].score
        if score is not None and score >= 0 and len(verdict.played) >= _FEWEST_TURNS:
            means[player] = score / len(verdict.played)
    own = means.pop(reading.player, None)
    others = [mean for mean in means.values() if mean]
    least = median_low(others) / _FAR_APART if others else _LOW_MEAN
    return _("this is unusually low.") if own is not None and own < least else None


def doubt_about_maximum(record: MatchRecord, maximum: int) -> str | None:
    """Return the doubt about a maximum that is far above the best total, or else above any game."""
    turns = record.match.turns
    totals = [
        total_so_far(verdicts)
        for verdicts in (verdicts_of(record, player) for player in record.lineup.participations)
        if sum(len(verdict.played) for verdict in verdicts if verdict.score is not None) == turns
    ]
    best = max(totals, default=0)
    if best and maximum > _FAR_APART * best:
        return _(
            "A maximum of {maximum} is unusually high: the best total is {best}.",
            maximum=maximum,
            best=best,
        )
    if not best and maximum > 2 * UNLIKELY_MEAN * turns:
        return _("A maximum of {maximum} is unusually high.", maximum=maximum)
    return None
