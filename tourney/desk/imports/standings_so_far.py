"""Telling a season's standings from its evenings, where both have a worksheet and a date."""

import datetime
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import median

from tourney.desk.imports.evening_dates import DatedEvening
from tourney.desk.imports.import_report import ImportReport
from tourney.domain.players.names import words_key
from tourney.domain.record.old_results import OldResult
from tourney.language import _

_MOST = 0.7  # People overwrite a formula here and there, so not every row has to fit.
_OTHER_SCALE = 2  # The scores of two games hardly ever differ by more than this factor.


def without_standings(evenings: Sequence[DatedEvening], report: ImportReport) -> list[DatedEvening]:
    """Leave out each worksheet that adds up the evenings before it in its file."""
    kept = []
    for _file, group in groupby(evenings, lambda evening: evening.listed.sheet.file):
        own = [*group]
        standings = _standings(own)
        report.doubtful += [
            _("{where} adds up the evenings before it, and is not read.", where=own[i].listed.where)
            for i in standings
        ]
        own = [evening for index, evening in enumerate(own) if index not in standings]
        _doubt_large_figures(own, report)
        kept += own
    return kept


def differ_in_scale(one: OldResult, other: OldResult) -> bool:
    """Whether two results have other kinds of figures, such as scores and percentages."""
    lower, higher = sorted(map(_usual_score, (one, other)))
    return higher > _OTHER_SCALE * lower


def _standings(evenings: Sequence[DatedEvening]) -> list[int]:
    """Return the indexes of the standings. On one day the lower figures are the evening's."""
    in_order = sorted(
        (evening.date or datetime.date.max, _usual_score(evening.listed.result), index)
        for index, evening in enumerate(evenings)
    )
    sums, played, standings = Counter[str](), 0, []
    for _date, _score, index in in_order:
        listed = evenings[index].listed
        totals = {words_key(player.name): total for player, total in listed.result.totals.items()}
        fitting = sum(0 < total == sums[name] for name, total in totals.items())
        if listed.position is None and played > 1 and fitting >= max(2, _MOST * len(totals)):
            standings.append(index)
        else:
            sums.update(totals)
            played += 1
    return standings


def _doubt_large_figures(evenings: Sequence[DatedEvening], report: ImportReport) -> None:
    """Warn of a standing that is no plain sum, such as one of each player's best results."""
    scores = [_usual_score(evening.listed.result) for evening in evenings]
    usual = median(scores) if len(scores) > 2 else 0
    report.doubtful += [
        _(
            "{where} has much higher figures than the other evenings. Is it a standing?",
            where=evening.listed.where,
        )
        for evening, score in zip(evenings, scores, strict=True)
        if score > _OTHER_SCALE * usual > 0
    ]


def _usual_score(result: OldResult) -> float:
    return median([*filter(None, result.totals.values())] or [0])
