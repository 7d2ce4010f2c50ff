"""Taking back an import of results: its matches go to the bin, and its corrections are undone."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tourney.desk import phrases
from tourney.desk.competitions.closing import closed_table_warnings
from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.desk.core.transaction import Transaction
from tourney.desk.imports.corrections import Amendment, correct, scores_in
from tourney.desk.scoring.recording import ask_the_clerk
from tourney.domain.record.match import Match
from tourney.language import _, long_date, ngettext
from tourney.refusal import Refusal
from tourney.store import imports, matches


@dataclass(frozen=True)
class PastImport:
    """An import that has not been taken back, with those of its matches that still count."""

    number: int
    at: datetime.datetime
    added: Sequence[Match]
    corrected: Sequence[tuple[Match, imports.ImportedMatch]]

    @property
    def matches(self) -> list[Match]:
        return sorted(
            [*self.added, *(match for match, _how in self.corrected)], key=lambda match: match.date
        )

    @property
    def description(self) -> str:
        """The only match by name, or else how many there are, and from when to when."""
        first, *others = self.matches
        if not others:
            caption = phrases.match_caption(first)
            return caption if self.added else _("A correction of {match}", match=caption)
        counts = _(
            "{new} new, {changed} corrected", new=len(self.added), changed=len(self.corrected)
        )
        return f"{long_date(first.date)} – {long_date(others[-1].date)}: {counts}"

    @property
    def seasons(self) -> list[str]:
        return list(dict.fromkeys(match.season for match in self.matches if match.season))


def past_imports(desk: Desk) -> list[PastImport]:
    """Return the imports that can be taken back, newest first."""
    with desk.reading() as tx:
        return _past_imports(tx)


def take_back(desk: Desk, number: int | None = None) -> Receipt:
    """Take back an import, by default the latest. Nothing that was done since is lost."""
    with desk.writing() as tx:
        past = next((one for one in _past_imports(tx) if number in (None, one.number)), None)
        if past is None:
            raise Refusal(_("There is no such import to take back."))
        for match in past.added:
            matches.set_in_bin(tx.db, match, True)
        kept = [match for match, how in past.corrected if not _undo_correction(tx, match, how)]
        imports.set_taken_back(tx.db, past.number)
        of_closed_tables = closed_table_warnings(tx, past.matches)
    undone = len(past.corrected) - len(kept)
    details = [
        ngettext("{n} match is in the bin.", "{n} matches are in the bin.", len(past.added))
        if past.added
        else "",
        ngettext("{n} correction is undone.", "{n} corrections are undone.", undone)
        if undone
        else "",
        _("Players who came with it stay among the members."),
    ]
    warnings = [
        _(
            "“{match}” was changed again after this import, and stays as it is.",
            match=phrases.match_caption(match),
        )
        for match in kept
    ]
    return Receipt(
        _("The import is taken back."), [*filter(None, details)], warnings + of_closed_tables
    )


def _past_imports(tx: Transaction) -> list[PastImport]:
    by_id, found = {match.id: match for match in matches.load(tx.db)}, []
    for stored in imports.load(tx.db):
        own = [(by_id[how.match], how) for how in stored.matches if how.match in by_id]
        added = [match for match, how in own if not how.announcement]
        if own:
            found.append(
                PastImport(
                    stored.number, stored.at, added, [pair for pair in own if pair[1].announcement]
                )
            )
    return found


def _undo_correction(tx: Transaction, match: Match, how: imports.ImportedMatch) -> bool:
    """Correct a match back to how it was, unless it has been changed since. Return which."""
    record = tx.record_from_file(match.slug)
    made, now = record.announcements[how.announcement - 1], record.official
    if not now or now.standings != made.standings:
        return False
    before = replace(record, readings=record.readings[: how.readings], tops=record.tops[: how.tops])
    changed = dict.fromkeys(reading.player for reading in record.readings[how.readings :])
    scores = {record.by_id[player]: scores_in(before, player) for player in changed}
    file = record.readings[0].file
    amendment = Amendment(scores, before.maximum, file, _("An import was taken back."))
    correct(tx, record, amendment, ask_the_clerk(is_sure=True))  # These were official before.
    return True
