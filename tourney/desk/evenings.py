"""Starting a club evening like the last one, and ending it, each in one action."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from tourney.desk import match_settings
from tourney.desk.competitions import membership
from tourney.desk.core.desk import Desk, today
from tourney.desk.core.receipts import Receipt
from tourney.desk.core.snapshotter import SnapshotKind
from tourney.desk.core.transaction import Transaction, new_id
from tourney.desk.lineup.lineup_changes import record_change
from tourney.desk.lineup.missed_blocks import gaps_in
from tourney.desk.matches import every_match
from tourney.desk.results.announcing import make_official
from tourney.domain.players.names import name_key
from tourney.domain.record.competition_names import competition_key, season_name_for
from tourney.domain.record.lineup import ChangeKind
from tourney.domain.record.match import Match
from tourney.domain.record.slugs import match_slug
from tourney.games.cell_game import CellGame
from tourney.games.registry import game_of, require_cell_game
from tourney.language import _, long_date, ngettext
from tourney.refusal import Confirmation, NeedsInput, Refusal
from tourney.store import matches

_LONGEST_GAP = datetime.timedelta(weeks=6)  # Evenings of one season are never further apart.


@dataclass(frozen=True)
class Tonight:
    """Today's club evening, and the last one before it. Until it is started, it is only a plan."""

    match: Match
    last: Match | None
    is_started: bool


def tonight(desk: Desk) -> Tonight:
    newest_first = [match for match, _closed in every_match(desk)]
    with desk.reading() as tx:
        return _tonight(tx, newest_first)


def start(desk: Desk) -> match_settings.Created:
    """Make today's club evening like the last one, unless it is there already."""
    with desk.writing() as tx:
        plan = _tonight(tx, matches.load(tx.db)[::-1])
        if plan.is_started:
            return match_settings.Created(plan.match, [])
        created = match_settings.store_new(tx, plan.match, rename_if_taken=True)
    if plan.last and _has_season_ended(plan.last, plan.match.date):
        warning = _("This evening opens season {season}.", season=plan.match.season)
        return replace(created, warnings=[*created.warnings, warning])
    is_same_season = plan.last and plan.match.season and plan.last.is_in(plan.match.season)
    if plan.last and is_same_season and plan.match.date - plan.last.date > _LONGEST_GAP:
        warning = _(
            "The last evening was on {date}. This one counts for season {season} too. "
            "If a new season has begun, change that under Match.",
            date=long_date(plan.last.date),
            season=plan.match.season,
        )
        return replace(created, warnings=[*created.warnings, warning])
    return created


def end(desk: Desk, slug: str, is_sure: bool = True) -> Receipt:
    """Close a match, and first withdraw the players who are checked in but have no score at all.

    Unless `is_sure`, it asks whether those players really did not play.
    """
    with desk.writing() as tx:
        record = tx.record_from_file(slug)
        require_cell_game(record.match)
        if record.official:
            return Receipt(_("The match is closed already."))
        absent = [player.id for player in record.entrants if not record.has_any_score(player.id)]
        if len(absent) == len(record.entrants):
            raise Refusal(_("There are no scores yet."))
        if gaps_in(record):
            raise NeedsInput(_("Not closed yet: did someone come late, or leave early?"))
        gone = record_change(tx, record, record.lineup.without(absent), ChangeKind.WITHDRAW, absent)
        if absent and not is_sure:
            question = ngettext(
                "Not closed yet: {n} player is checked in, but has no score.",
                "Not closed yet: {n} players are checked in, but have no score.",
                len(absent),
            )
            names = [record.labels[player] for player in absent]
            raise Confirmation(question, _("Did not play: close and print"), names)
        receipt = make_official(tx, tx.record_from_file(slug), is_sure)
    desk.snapshotter.take_soon(SnapshotKind.CLOSE)
    return replace(receipt, details=[gone.summary, *receipt.details]) if absent else receipt


def _tonight(tx: Transaction, newest_first: Sequence[Match]) -> Tonight:
    day = today()
    played = [m for m in newest_first if m.date <= day and isinstance(game_of(m), CellGame)]
    played = [match for match in played if match.date == day or not match.previous_game]
    evenings = (m for index, m in enumerate(played) if _is_an_evening(m, played[index + 1 :]))
    last = next(evenings, None)
    if last is None:
        name = _("Club evening")
        first = Match(new_id(), match_slug(name, day), name, day, season=season_name_for(day))
        return Tonight(replace(first, breaks=(), single_entry=True), None, is_started=False)
    if last.date == day:
        return Tonight(last, None, is_started=True)
    match = match_settings.like(last, day)
    if _has_season_ended(last, day):
        match = match.with_competitions([season_name_for(day), *match.also_in])
    return Tonight(membership.carried_on(tx, match), last, is_started=False)


def _has_season_ended(last: Match, day: datetime.date) -> bool:
    """Whether the last evening's season is named after years that ended in the break since."""
    years = season_name_for(last.date)
    is_over = season_name_for(day) != years and day - last.date > _LONGEST_GAP
    return is_over and competition_key(last.season) == competition_key(years)


def _is_an_evening(match: Match, earlier: Sequence[Match]) -> bool:
    """Whether a match has single entry, or else comes back every few weeks under one name."""
    recent = takewhile(lambda other: match.date - other.date <= _LONGEST_GAP, earlier)
    return match.single_entry or any(name_key(m.name) == name_key(match.name) for m in recent)
