"""Importing a federation's word list."""

from tourney.desk.core.desk import Desk
from tourney.desk.imports.import_report import ImportOptions, ImportReport
from tourney.desk.referee.changed_words import following
from tourney.desk.referee.words import Dictionary, dictionary
from tourney.domain.text import clean
from tourney.exchange.lists.word_lists import first_doubt, read_word_list
from tourney.exchange.upload import Upload
from tourney.games.common.words import LONGEST_BINDING, ListedWords, WordList
from tourney.language import _, enumeration, ngettext
from tourney.store import words


def import_list(desk: Desk, upload: Upload, options: ImportOptions | None = None) -> ImportReport:
    """Import the word list that binds for words of 2 to 9 letters, replacing any earlier one."""
    report = ImportReport([upload.name], options or ImportOptions())
    with report.noting_refusals():
        listed, left_out = read_word_list(upload.content)
        report.summary = ngettext(
            "{n} word. This list binds for words of 2 to 9 letters.",
            "{n} words. This list binds for words of 2 to 9 letters.",
            len(listed),
        )
        if left_out:
            lines = enumeration(f"“{line}”" for line in left_out[:5])
            report.doubtful.append(
                _("Lines left out as no word: {n}, such as {lines}.", n=len(left_out), lines=lines)
            )
            report.doubtful += first_doubt(left_out)
        with report.writing(desk) as tx:
            old, current = words.load_list(tx.db), dictionary(tx)
            if old is not None and old.words == listed.packed:
                report.notes.append(_("This list is in use already."))
                return report
            _compare(report, current, listed)
            with following(tx) as consequences:
                words.save_list(tx.db, ListedWords(clean(upload.name), listed.packed, tx.stamp))
            report.changed += consequences.details
            report.doubtful += consequences.warnings
    return report


def _compare(report: ImportReport, current: Dictionary, listed: WordList) -> None:
    """Say which list the new one replaces, and which decisions it overrules."""
    in_use = current.lexicon.federation or current.lexicon.general
    old, new = (sum(len(word) <= LONGEST_BINDING for word in each) for each in (in_use, listed))
    report.notes.append(
        _(
            "Words of 2 to 9 letters: {new} in this list, in place of {old} in {source}.",
            new=new,
            old=old,
            source=current.file or "OpenTaal",
        )
    )
    if new < old / 2:
        report.doubtful.append(
            _(
                "This list is much shorter than the {old} words that it replaces. Every word of 2 "
                "to 9 letters that it lacks will be refused. To add a few words, allow them "
                "instead.",
                old=old,
            )
        )
    void = sorted({each.word for each in current.decisions if len(each.word) <= LONGEST_BINDING})
    if void:
        report.doubtful.append(
            _(
                "While this list binds, the leader's decisions on these words do not count: "
                "{words}.",
                words=enumeration(void),
            )
        )
