"""Asking about the scores in a file that look like a slip of a digit."""

from collections.abc import Sequence
from enum import Enum, auto

from tourney.desk import phrases
from tourney.desk.core.receipts import revision_of
from tourney.desk.imports.import_report import ImportReport
from tourney.desk.imports.questions import Question
from tourney.desk.scoring.recording import Confirm
from tourney.domain.checking.crosscheck import verdicts_of
from tourney.domain.checking.doubts import Doubt
from tourney.domain.checking.verdicts import total_so_far
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Source
from tourney.language import _, long_date


class Holds(Enum):
    """What a file holds, which decides whether a 0 in it is known to be right."""

    SCORES = auto()  # The line-up says who missed a block, so a 0 is as unlikely as when typed.
    RESULT = auto()  # A block that was missed is written as 0.
    SEASON = auto()  # A total of 0 has been asked about too, once for the whole file.


def ask_about_unlikely(
    report: ImportReport, holds: Holds, source: Source = Source.SHEET
) -> Confirm:
    """Return a `Confirm` that adds a question to the report for each unlikely score.

    The other doubts need none, because the cross-check keeps those scores out of a final list.
    """

    def confirm(record: MatchRecord, doubts: Sequence[Doubt]) -> None:
        for doubt in doubts:
            if doubt.is_unlikely and not _is_a_known_zero(record, doubt, holds):
                report.ask(_question(record, doubt, source, with_date=holds is Holds.SEASON))

    return confirm


def _is_a_known_zero(record: MatchRecord, doubt: Doubt, holds: Holds) -> bool:
    verdicts = verdicts_of(record, doubt.player)
    if holds is Holds.SCORES or verdicts[doubt.block - 1].score:
        return False
    return holds is Holds.SEASON or total_so_far(verdicts) > 0


def _question(record: MatchRecord, doubt: Doubt, source: Source, with_date: bool) -> Question:
    match, player = record.match, record.by_id[doubt.player]
    written = record.written_score(player.id, doubt.block, source)
    where = [long_date(match.date)] * with_date + [player.name]
    where += [phrases.block_name(match, doubt.block).lower()] * bool(match.breaks)
    text = _(
        "{where} has {figure}: {doubt} If it is wrong, correct it and try again.",
        where=", ".join(where),
        figure=written,
        doubt=doubt.text,
    )
    # A new player has another id in each trial, so the key goes by the name.
    key = revision_of((match.date, player.name, doubt.block, str(written)))[:6]
    return Question(f"score-{key}", text, {"right": _("{figure} is right.", figure=written)})
