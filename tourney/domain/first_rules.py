"""How the first edition of the rules read running totals.

It could give a wrong total after a ruling. It is kept unchanged for the matches that it closed,
whose official results must go on following from their scores.
"""

from tourney.domain.record import MatchRecord
from tourney.domain.scores import Jotting, Source
from tourney.domain.verdicts import Verdict, jottings_of, verdict_on

_Bases = dict[Source, int | None]


def verdicts_by_first_rules(record: MatchRecord, player: str) -> list[Verdict]:
    verdicts: list[Verdict] = []
    bases: _Bases = dict.fromkeys(Source, 0)
    for block in record.match.blocks:
        jottings = jottings_of(record, player, block)
        if verdicts:
            bases = _reconciled(bases, jottings, verdicts[-1])
        verdicts.append(verdict_on(record, player, block, bases))
        bases = _carried(bases, verdicts[-1])
    return verdicts


def _reconciled(bases: _Bases, jottings: dict[Source, Jotting], before: Verdict) -> _Bases:
    """Papers that agree both go on from the one whose last block counted."""
    sheet, strip = (jottings[source].subtotal for source in Source)
    if sheet and strip and sheet.points == strip.points:
        for source, account in before.accounts.items():
            if account.score is not None and account.score == before.score:
                return dict.fromkeys(Source, bases[source])
    return bases


def _carried(bases: _Bases, verdict: Verdict) -> _Bases:
    """Return each paper's own running total after a block. A gap is filled from elsewhere."""

    def plus(source: Source, score: int | None) -> int | None:
        base = bases[source]
        return None if base is None or score is None else base + score

    own = {
        source: plus(source, account.score) if account.written is None else account.written
        for source, account in verdict.accounts.items()
    }
    known = [total for total in own.values() if total is not None]
    return {
        source: next(iter(known), plus(source, verdict.score)) if total is None else total
        for source, total in own.items()
    }
