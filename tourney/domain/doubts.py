"""Reasons to ask "are you sure?" before a reading is saved. They ask; they never forbid.

A doubt quotes nothing from the other paper, so the second entry stays blind.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tourney.domain.record import MatchRecord
from tourney.domain.scores import Reading
from tourney.domain.tops import is_above_top
from tourney.domain.verdicts import verdicts_of
from tourney.language import _

# Far above ordinary play, and below what one doubled digit makes of an ordinary score.
UNLIKELY_TURN = 150
UNLIKELY_MEAN = 70


def doubts_about(readings: Sequence[Reading], record: MatchRecord) -> list[str]:
    after = replace(record, readings=(*record.readings, *readings))
    return [
        f"{record.labels[reading.player]}: {doubt}"
        for reading in readings
        for doubt in _doubts(reading, record, after)
    ]


def _doubts(reading: Reading, before: MatchRecord, after: MatchRecord) -> Iterator[str]:
    verdict = verdicts_of(after, reading.player)[reading.block - 1]
    paper = verdict.accounts[reading.source]
    if paper.score is not None and paper.score < 0:
        yield _("this running total is lower than the one before it.")
    elif not paper.adds_up:
        yield _("the turns add up to {total}, which does not fit.", total=paper.sum_of_turns)
    if is_above_top(paper, verdict.played, after.given_tops):
        yield _("this is more than the top.")
    elif any(figure.points > UNLIKELY_TURN for figure in paper.turns.values()) or (
        (paper.score or 0) > max(UNLIKELY_TURN, UNLIKELY_MEAN * len(verdict.played))
    ):
        yield _("this is unusually high.")
    if before.ruling(reading.player, reading.block):
        yield _("this block has a ruling, which a new figure reopens.")
