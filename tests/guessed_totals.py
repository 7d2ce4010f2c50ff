"""A fault for the simulation to catch: running totals that are mended by a guess after a ruling."""

from tourney.domain.checking.verdicts import Verdict, verdict_on
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Source, WrittenScore

_Bases = dict[Source, int | None]


def guessed_verdicts(record: MatchRecord, player: str) -> list[Verdict]:
    """Return one verdict for each block."""
    verdicts: list[Verdict] = []
    bases: _Bases = dict.fromkeys(Source, 0)
    for block in record.match.blocks:
        played = record.played(player, block)
        written_scores = {
            source: record.written_score(player, block.number, source) if played else WrittenScore()
            for source in Source
        }
        if verdicts:
            bases = _reconciled(bases, written_scores, verdicts[-1])
        verdicts.append(verdict_on(record, player, block, bases))
        bases = _carried(bases, verdicts[-1])
    return verdicts


def _reconciled(
    bases: _Bases, written_scores: dict[Source, WrittenScore], before: Verdict
) -> _Bases:
    """Return the totals that the papers go on from in this block.

    If they agree, both go on from the paper whose score counted in the block before.
    """
    sheet, strip = (written_scores[source].subtotal for source in Source)
    if sheet and strip and sheet.points == strip.points:
        for source, paper_score in before.papers.items():
            if paper_score.score is not None and paper_score.score == before.score:
                return dict.fromkeys(Source, bases[source])
    return bases


def _carried(bases: _Bases, verdict: Verdict) -> _Bases:
    """Return each paper's own running total after a block. A gap is filled from elsewhere."""

    def plus(source: Source, score: int | None) -> int | None:
        base = bases[source]
        return None if base is None or score is None else base + score

    totals = {
        source: plus(source, paper_score.score)
        if paper_score.written is None
        else paper_score.written
        for source, paper_score in verdict.papers.items()
    }
    known = [total for total in totals.values() if total is not None]
    return {
        source: next(iter(known), plus(source, verdict.score)) if total is None else total
        for source, total in totals.items()
    }
