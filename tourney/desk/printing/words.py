"""The report that says whether words are allowed, and why."""

from collections.abc import Sequence

from tourney.desk.referee.words import Dictionary
from tourney.desk.rendering import report
from tourney.language import _
from tourney_reports.documents import Column, Heading, Report, Table


def words_report(asked: Sequence[str], dictionary: Dictionary) -> Report:
    rows = tuple(
        (word, _("yes") if dictionary.judge(word)[0] else _("no"), dictionary.ground(word))
        for word in asked
    )
    columns = (Column(_("Word"), 26), Column(_("Allowed"), 10), Column(_("Why"), 50))
    return report(Heading(_("Words")), Table(_("Words"), columns, rows))
