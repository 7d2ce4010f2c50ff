"""Asking about the scores in a file that look like a slip of a digit."""

from collections.abc import Sequence

from tourney.desk import phrases
from tourney.desk.core.receipts import revision_of
from tourney.desk.imports.import_report import ImportReport
from tourney.desk.imports.questions import Question
from tourney.desk.scoring.recording import Confirm
from tourney.domain.checking.doubts import Doubt
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Source
from tourney.language import _, long_date


def ask_about_unlikely(report: ImportReport, source: Source, with_date: bool = False) -> Confirm:
    """Return a `Confirm` that adds a question to the report for each unlikely score.

    The other doubts need none, because the cross-check keeps those scores out of a final list.
    """

    def confirm(record: MatchRecord, doubts: Sequence[Doubt]) -> None:
        for doubt in (doubt for doubt in doubts if doubt.is_unlikely):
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
            options = {"right": _("{figure} is right.", figure=written)}
            report.ask(Question(f"score-{key}", text, options))

    return confirm
