"""Making a match, changing its settings, looking at it, and writing its file."""

import datetime
import re
from collections.abc import Collection
from dataclasses import replace
from itertools import count

from tourney.desk import phrases
from tourney.desk.answers import Receipt, require_fresh
from tourney.desk.printing.score_papers import require_printable
from tourney.desk.workspace import Desk, new_id, today
from tourney.domain.crosscheck import CrossCheck
from tourney.domain.match import LONGEST_SLUG, GameKind, Match, format_breaks
from tourney.domain.mending import require_room
from tourney.domain.record import MatchRecord
from tourney.domain.reprints import EVERY_CELL
from tourney.domain.text import fold
from tourney.exchange.match_file import write_match_file
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import matches, printed

_USUAL_ROUNDS = {GameKind.WOORDSPEL: 3, GameKind.RONDO: 1}


def every_match(desk: Desk) -> list[tuple[Match, bool]]:
    """Newest first, each with whether it is closed."""
    with desk.reading() as sitting:

        def load() -> list[tuple[Match, bool]]:
            closed = matches.closed_ids(sitting.db)
            return [(match, match.id in closed) for match in reversed(matches.load(sitting.db))]

        return desk.lists.get(None, sitting.mark, load)


def of_malino(desk: Desk) -> list[tuple[Match, bool]]:
    return [(match, closed) for match, closed in every_match(desk) if not match.has_rounds]


def blank(desk: Desk, kind: GameKind) -> Match:
    """A new match for today, with the house rules of the last one of its kind."""
    match = Match(new_id(), "new", "", today(), kind=kind, single_entry=kind is GameKind.RONDO)
    if last := next((it for it, _closed in every_match(desk) if it.kind is kind), None):
        match = replace(match, board_rules=last.board_rules, table_rules=last.table_rules)
    return match.with_rounds(_USUAL_ROUNDS[kind]) if match.has_rounds else match


def look(desk: Desk, slug: str) -> MatchRecord:
    with desk.reading() as sitting:
        return sitting.record(slug)


def frame(desk: Desk, slug: str) -> MatchRecord:
    with desk.reading() as sitting:
        return sitting.frame(slug)


def crosscheck(desk: Desk, slug: str) -> CrossCheck:
    with desk.reading() as sitting:
        return sitting.crosscheck(slug)


def nearest(desk: Desk, chosen: str | None, in_use: str | None = None) -> Match | None:
    """The chosen match, or else the one nearest to today.

    Of two on one day, it is the one that is in use already, or else an open one.
    """
    day = today()

    def distance(listed: tuple[Match, bool]) -> tuple[bool, datetime.timedelta, bool, bool]:
        match, is_closed = listed
        return match.slug != chosen, abs(match.date - day), match.slug != in_use, is_closed

    return min(of_malino(desk), key=distance, default=(None,))[0]


def export(desk: Desk, slug: str) -> bytes:
    with desk.reading() as sitting:
        return write_match_file(sitting.record_from_file(slug, as_recorded=True))


def create(desk: Desk, match: Match, rename_if_taken: bool = False) -> Match:
    """A form carries the new match's id, so that sending it twice makes one match."""
    with desk.writing() as sitting:
        existing = matches.load(sitting.db)
        if twin := next((m for m in existing if replace(match, slug=m.slug) == m), None):
            return twin
        if any(other.id == match.id for other in existing):
            raise Refusal(_("This form has made a match already. Edit that one, or start anew."))
        slug = free_slug(match.slug, {other.slug for other in existing})
        if slug != match.slug and not rename_if_taken:
            raise Refusal(_("There is a match “{match}” already.", match=match.slug))
        match = replace(match, slug=slug)
        matches.save(sitting.db, match)
        return match


def edit(desk: Desk, match: Match, seen: str | None = None) -> Receipt:
    with desk.writing() as sitting:
        record = sitting.open_record(match.slug)
        stored = record.match
        if match != stored:
            settings = (
                f"{phrases.occasion(stored)} · {stored.turns} ({format_breaks(stored.breaks)})"
            )
            require_fresh(seen, stored, [settings])
            _require_used_turns_kept(record, match)
            if not match.has_rounds and _has_other_papers(stored, match):
                require_printable(match)
                if printed.load(sitting.db, match):  # They now fit no line-up at all.
                    printed.save(sitting.db, match, EVERY_CELL, 0)
            matches.save(sitting.db, replace(match, revision=stored.revision + 1))
    warnings = []
    if match.has_rounds:
        if match.table_rules != stored.table_rules and record.plays:
            warnings.append(_("Turns that were played before keep their score."))
    elif _has_other_papers(stored, match):
        warnings.append(_("Score papers that were printed before no longer fit. Print them again."))
    if match.running_totals != stored.running_totals and record.readings:
        warnings.append(_("The figures typed so far are now read the other way. Check them."))
    return Receipt(_("The match is saved."), warnings=warnings)


def slug_of(name: str, date: datetime.date) -> str:
    return slug_for(f"{name[:28]} {date}")


def slug_for(name: str) -> str:
    return "-".join(filter(None, map(fold, re.split(r"[-–/\s]", name))))[:40].strip("-") or "match"


def free_slug(slug: str, taken: Collection[str]) -> str:
    if slug not in taken:
        return slug
    return next(s for n in count(2) if (s := f"{slug[: LONGEST_SLUG - 6]}-{n}") not in taken)


def _has_other_papers(before: Match, after: Match) -> bool:
    return (before.blocks, before.running_totals) != (after.blocks, after.running_totals)


def _require_used_turns_kept(record: MatchRecord, match: Match) -> None:
    """A match may be cut short or lengthened, but not from under its scores or players."""
    for place in record.lineup.places.values():
        if (start := max([place.first_turn, *(s.since for s in place.seats[1:])])) > match.turns:
            raise Refusal(
                _(
                    "{player} comes or moves in turn {turn}, which the match would no longer have. "
                    "Change that first.",
                    player=record.labels[place.player],
                    turn=start,
                )
            )
    require_room(record.lineup, match.turns)
    if match.turns < (drawn := len(record.schedule.rounds)):
        raise Refusal(_("Round {n} has been drawn. Take it back first.", n=drawn))
    used = max(
        [
            0,
            *(it.block for it in record.readings if not match.has_rounds),
            *(ruling.block for ruling in record.rulings),
            *(record.match.block_ending(a.standings.after).number for a in record.announcements),
        ]
    )
    if match.blocks[:used] != record.match.blocks[:used]:
        raise Refusal(
            _(
                "There are scores or lists up to turn {turn}, so those blocks cannot change.",
                turn=record.match.block(used).last,
            )
        )
