"""Reasons to ask "are you sure?" before a figure is saved. They ask; they never forbid.

A doubt quotes nothing from the other paper, so the second entry stays blind.
"""

from collections.abc import Iterator, Sequence
from statistics import median_low

from tourney.domain.checking.crosscheck import verdicts_of
from tourney.domain.checking.tops import is_above_top, sum_of_tops
from tourney.domain.checking.verdicts import total_so_far
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Reading
from tourney.language import _

# These are far above ordinary play, and below what a doubled digit makes of an ordinary score.
UNLIKELY_TURN = 150
UNLIKELY_MEAN = 70
_FAR_APART = 4  # A digit more or less makes a factor of ten, and players differ by two or three.
_FEWEST_TURNS = 5  # In fewer turns, anyone can score next to nothing.
_LOW_MEAN = 5  # In 21 turns, this questions every total of two digits.


def doubts_about(readings: Sequence[Reading], record: MatchRecord) -> list[tuple[str, str]]:
    """Return the doubts about readings that are to be saved, each as a player id and a text."""
    after = MatchRecord.of(record, (*record.readings, *readings), record.rulings)
    return [
        (reading.player, doubt) for reading in readings for doubt in _doubts(reading, record, after)
    ]


def doubts_about_ruling(record: MatchRecord, player: str, block: int, score: int) -> list[str]:
    """Return the first doubt, if any, about the score of a ruling that is to be saved.

    No second paper checks a ruling, so a typo in it would go straight into the result.
    """
    verdicts = verdicts_of(record, player)
    *earlier, verdict = verdicts[:block]
    for paper in verdict.papers.values():
        if paper.written == score and paper.score not in (score, None):
            doubt = _(
                "{score} is a running total. For this block alone, that paper gives {own}.",
                score=score,
                own=paper.score,
            )
            return [doubt]
    top = sum_of_tops(record.given_tops, verdict.played)
    if top is not None and score > top:
        return [_("{score} is more than the tops together ({top}).", score=score, top=top)]
    if record.maximum and total_so_far(verdicts) - (verdict.score or 0) + score > record.maximum:
        return [_("That makes more than the maximum of {maximum}.", maximum=record.maximum)]
    if _is_unlikely(score, verdict.played):
        return [_("{score} is unusually high.", score=score)]
    if record.match.running_totals and all(before.score is not None for before in earlier):
        total = score + sum(before.score or 0 for before in earlier)
        papers = [paper for paper in verdict.papers.values() if paper.written is not None]
        if papers and not any(paper.written == total or paper.score == score for paper in papers):
            return [_("That makes a total of {total}, which is on neither paper.", total=total)]
    return []


def _is_unlikely(score: int, played: range) -> bool:
    return score > max(UNLIKELY_TURN, UNLIKELY_MEAN * len(played))


def _doubts(reading: Reading, before: MatchRecord, after: MatchRecord) -> Iterator[str]:
    verdicts = verdicts_of(after, reading.player)
    verdict = verdicts[reading.block - 1]
    paper = verdict.papers[reading.source]
    total_on_paper = sum(each.papers[reading.source].score or 0 for each in verdicts)
    if paper.score is not None and paper.score < 0:
        yield _("this running total is lower than the one before it.")
    elif not paper.adds_up:
        yield _("the turns add up to {total}, which does not fit.", total=paper.sum_of_turns)
    if is_above_top(paper, verdict.played, after.given_tops):
        yield _("this is more than the top.")
    elif paper.score and after.maximum and total_on_paper > after.maximum:
        yield _("this makes more than the maximum of {maximum}.", maximum=after.maximum)
    elif _is_unlikely(paper.score or 0, verdict.played) or any(
        figure.points > UNLIKELY_TURN for figure in paper.turns.values()
    ):
        yield _("this is unusually high.")
    if before.ruling(reading.player, reading.block):
        yield _("this block has a ruling, which a new figure reopens.")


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
