"""Standings: looking at them, announcing them, and making them official."""

from dataclasses import dataclass
from functools import cached_property

from tourney.desk import phrases
from tourney.desk.answers import Receipt
from tourney.desk.safe import Occasion
from tourney.desk.workspace import Desk, Sitting
from tourney.domain.announcements import (
    Announcement,
    Difference,
    Reopening,
    corrected_by,
    differences,
    is_contradicted,
    replacement_of,
)
from tourney.domain.crosscheck import CrossCheck
from tourney.domain.ranking import standings_after
from tourney.domain.record import MatchRecord
from tourney.domain.standings import Standings
from tourney.domain.text import parse_reason
from tourney.language import _
from tourney.refusal import Confirmation, Refusal
from tourney.store import journals


@dataclass(frozen=True)
class Bulletin:
    """Standings with all that is needed to show them. A preview has no announcement."""

    record: MatchRecord
    standings: Standings
    announcement: Announcement | None = None
    file: str = ""  # of a list that is ranked straight from a spreadsheet
    notices: tuple[str, ...] = ()
    is_public: bool = False  # then it quotes no reason: that is free text, and may name someone
    is_being_corrected: bool = False  # The match has changed, and no new list is out yet.

    @property
    def official(self) -> bool:
        return bool(self.announcement and self.announcement.official)

    @property
    def is_withdrawn(self) -> bool:
        """Whether this was the result, and the match was reopened."""
        own = self.announcement
        return bool(own and any(it.announcement == own.number for it in self.record.reopenings))

    @cached_property
    def replaced_by(self) -> int | None:
        """The number of the later list that corrects this one."""
        return (
            replacement_of(self.announcement, self.record.announcements)
            if self.announcement
            else None
        )

    @cached_property
    def earlier(self) -> list[Announcement]:
        """The versions of this list that went out before it."""
        if self.announcement is None:
            return []
        return corrected_by(self.announcement, self.record.announcements)

    @cached_property
    def changes(self) -> list[Difference]:
        return differences(self.earlier[-1].standings, self.standings) if self.earlier else []

    @property
    def reason(self) -> str:
        """Why the match was reopened for this correction."""
        reasons = {r.announcement: r.reason for r in self.record.reopenings}
        return (
            reasons.get(self.earlier[-1].number, "") if self.earlier and not self.is_public else ""
        )


def current(check: CrossCheck, after: int | None = None) -> Bulletin:
    """The standings as they are now. For a closed match the last ones are its result."""
    record = check.record
    if after is None and record.match.has_rounds and not record.official:
        after = record.current_block.last
    block = record.match.block_ending(after)
    if record.official and record.official.standings.after == block.last:
        return announced(check, record.official.number)
    return Bulletin(record, standings_after(check, block))


def announced(check: CrossCheck, number: int) -> Bulletin:
    """A list as it was frozen, which knows whether it still holds."""
    record = check.record
    if not 1 <= number <= len(record.announcements):
        raise Refusal(_("This match has no list {number}.", number=number))
    announcement = record.announcements[number - 1]
    standings = announcement.standings
    if record.official:
        return Bulletin(record, standings, announcement)
    scores = {player: [v.score for v in own] for player, own in check.verdicts.items()}
    is_reopened = standings.after == record.match.turns and any(
        reopening.announcement >= number for reopening in record.reopenings
    )
    is_being_corrected = is_reopened or is_contradicted(standings, scores)
    return Bulletin(record, standings, announcement, is_being_corrected=is_being_corrected)


def last_announced(record: MatchRecord, after: int) -> Announcement | None:
    lists = [a for a in record.announcements if a.standings.after == after and not a.official]
    return lists[-1] if lists else None


def announce(desk: Desk, slug: str, after: int | None = None) -> Bulletin:
    """Freeze the standings under a number. The same list again keeps the number that it has."""
    with desk.writing() as sitting:
        record = sitting.record_from_file(slug)
        check = CrossCheck(record)
        _require_entrants(record)
        bulletin = current(check, after)
        last = last_announced(record, bulletin.standings.after)
        if last and last.standings == bulletin.standings and not bulletin.official:
            again = announced(check, last.number)
            if not (again.is_being_corrected or again.replaced_by):
                return again
        if record.official:
            return bulletin  # a closed match takes no additions
        bulletin = freeze(sitting, bulletin, official=False)
    desk.safe.soon(Occasion.ANNOUNCEMENT)
    return bulletin


def close(desk: Desk, slug: str, is_sure: bool = True) -> Receipt:
    """Make the result official. Unless `is_sure`, it asks first if that may be too soon."""
    with desk.writing() as sitting:
        record = sitting.record_from_file(slug)
        if record.official:
            return Receipt(_("The match is closed already."))
        _require_entrants(record)
        check = CrossCheck(record)
        if problems := check.problems(record.match.turns):
            raise Refusal(
                _("The match cannot be closed while these are open:"),
                (
                    f"{phrases.whereabouts(record, p)}: {phrases.trouble(record, p)}"
                    for p in problems
                ),
            )
        open_totals = phrases.open_totals(check, record.match.turns)
        if open_totals and not is_sure:
            question = _("Not closed yet: the papers leave a total open.")
            raise Confirmation(question, _("Close with these figures"), open_totals)
        if is_still_to_correct(check) and not is_sure:
            question = _("Not closed yet: nothing on the result has changed since it was reopened.")
            raise Confirmation(question, _("Close it as it was"))
        result = freeze(sitting, current(check, record.match.turns), official=True)
    desk.safe.soon(Occasion.CLOSE)
    warnings = [*open_totals, *phrases.notices(check, record.match.turns)]
    if not result.earlier:
        return Receipt(_("The match is closed."), warnings=warnings)
    summary = _("The match is closed, with correction {number}.", number=len(result.earlier))
    return Receipt(
        summary, [phrases.difference(record.labels, d) for d in result.changes], warnings
    )


def is_still_to_correct(check: CrossCheck) -> bool:
    """Whether the match was reopened, and would close on the same result."""
    return any(
        check.record.announcements[reopening.announcement - 1].standings == current(check).standings
        for reopening in check.record.reopenings[-1:]
    )


def reopen(desk: Desk, slug: str, reason: str) -> Receipt:
    reason = parse_reason(reason)
    with desk.writing() as sitting:
        record = sitting.record(slug)
        if record.official is None:
            raise Refusal(_("The match is not closed."))
        reopening = Reopening(record.official.number, reason, sitting.stamp)
        journals.append(sitting.db, record.match, [reopening])
    return Receipt(_("The match is open again. Close it when the correction is made."))


def freeze(sitting: Sitting, bulletin: Bulletin, official: bool) -> Bulletin:
    record = bulletin.record
    number = len(record.announcements) + 1
    announcement = Announcement(number, bulletin.standings, official, sitting.stamp)
    journals.append(sitting.db, record.match, [announcement])
    return Bulletin(record, bulletin.standings, announcement)


def _require_entrants(record: MatchRecord) -> None:
    if not record.entrants:
        raise Refusal(_("Nobody is checked in for this match."))
