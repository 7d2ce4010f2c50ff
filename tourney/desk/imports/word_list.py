"""Importing a federation's word list."""

from tourney.desk.core.desk import Desk
from tourney.desk.imports.reviews import ImportOptions, ImportReport
from tourney.domain.text import clean
from tourney.exchange.lists.word_lists import first_doubt, read_word_list
from tourney.exchange.upload import Upload
from tourney.games.common.word_records import ListedWords
from tourney.language import _, enumeration, ngettext
from tourney.store import words


def import_list(desk: Desk, upload: Upload, options: ImportOptions | None = None) -> ImportReport:
    """Import the word list that binds for words of 2 to 9 letters, replacing any earlier one."""
    review = ImportReport([upload.name], options or ImportOptions())
    with review.noting_refusals():
        listed, left_out = read_word_list(upload.content)
        review.summary = ngettext(
            "{n} word. This list binds for words of 2 to 9 letters.",
            "{n} words. This list binds for words of 2 to 9 letters.",
            len(listed),
        )
        if left_out:
            lines = enumeration(f"“{line}”" for line in left_out[:5])
            review.doubtful.append(
                _("Lines left out as no word: {n}, such as {lines}.", n=len(left_out), lines=lines)
            )
            review.doubtful += first_doubt(left_out)
        with review.writing(desk) as tx:
            old = words.load_list(tx.db)
            if old is None or old.words != listed.packed:
                words.save_list(tx.db, ListedWords(clean(upload.name), listed.packed, tx.stamp))
    return review
