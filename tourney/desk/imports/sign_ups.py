"""Importing the list of those who have signed up for a match."""

import uuid
from dataclasses import replace
from functools import partial

from tourney.desk import phrases
from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import revision_of
from tourney.desk.core.transaction import Transaction, require_open
from tourney.desk.imports.entrants import admit
from tourney.desk.imports.import_report import ImportOptions, ImportReport
from tourney.desk.imports.table_imports import import_table
from tourney.desk.lineup.checkin import require_active
from tourney.desk.players.registry import pass_on
from tourney.domain.players.directory import Directory
from tourney.domain.players.names import name_key
from tourney.domain.players.player import Player, distinct_tags
from tourney.domain.text import clean
from tourney.exchange.lists.player_list import listed_players
from tourney.exchange.lists.sign_up_list import SIGN_UP_LIST, parse_paid
from tourney.exchange.tables.table import ImportTable
from tourney.exchange.tables.titles import Field
from tourney.exchange.upload import Upload
from tourney.language import _
from tourney.store import expected, players


def import_sign_ups(
    desk: Desk, slug: str, upload: Upload, options: ImportOptions | None = None
) -> ImportReport:
    """Add a list's players to those who are expected. Lists may come club by club."""
    return import_table(desk, upload, SIGN_UP_LIST, options, partial(_import_rows, slug))


def _import_rows(slug: str, tx: Transaction, table: ImportTable, report: ImportReport) -> None:
    match = require_open(tx.outline(slug)).match
    directory = Directory(players.load(tx.db))
    rows = listed_players(table, directory.one_numbered)
    has_paid = {line.number: table.read(line, Field.PAID, parse_paid) for line in table.lines}
    if table.faults:
        return

    rows = _each_once(_without_a_counter(rows, directory, report), report)

    # An id that follows from the row keeps a question the same between preview and import.
    listed = {
        row: replace(one, id=one.id or _id_of(match.id, row, one), guest=not one.has_member_number)
        for row, one in rows.items()
    }
    file = clean(report.files[0])
    ours = admit(tx, report, list(listed.values()), file, by_name=True, expects_typos=True)
    if guests := [p.name for p in ours.values() if p.guest and p.name in report.newcomers[file]]:
        report.notes.append(_("New, as guests: {players}.", players=phrases.some(guests)))
        report.newcomers[file] = [name for name in report.newcomers[file] if name not in guests]
    before, after = expected.load(tx.db, match), {}
    changed = []
    for row, one in listed.items():
        known = tx.player(ours[one.id].id)
        with table.checking(row):
            require_active([known])
        paid = has_paid[row]
        after[known.id] = before.get(known.id, False) if paid is None else paid
        report.doubtful += _disagreements(known, one)
        if (fuller := _filled_in(known, one)) != known:
            report.changed.append(f"{phrases.player(known)} → {phrases.player(fuller)}")
            changed.append(fuller)
    players.save(tx.db, changed)
    pass_on(tx, changed)
    expected.save(tx.db, match, after)
    report.summary = _(
        "Sign-ups: {new} new, which makes {total}.",
        new=len(after.keys() - before.keys()),
        total=len(before | after),
    )


def _without_a_counter(
    rows: dict[int, Player], directory: Directory, report: ImportReport
) -> dict[int, Player]:
    """Drop numbers that run 1, 2, 3, unless most of them are those players' member numbers."""
    if [listed.number for listed in rows.values()] != [f"{n + 1}" for n in range(len(rows))]:
        return rows
    fitting = sum(
        any(directory.fits(holder, one.name, one.club) for holder in directory.numbered(one.number))
        for one in rows.values()
    )
    if 2 * fitting > len(rows):
        return rows
    report.doubtful.append(_("The numbers only count the rows, so the names are used."))
    return {row: replace(listed, number="") for row, listed in rows.items()}


def _each_once(rows: dict[int, Player], report: ImportReport) -> dict[int, Player]:
    """Drop a row that has the name and the club of an earlier one, and no number of its own."""
    first: dict[tuple[str, str, str], int] = {}
    for row, listed in rows.items():
        key = listed.number, name_key(listed.name), name_key(listed.club)
        if first.setdefault(key, row) != row:
            report.doubtful.append(
                _("{player} is on the list twice, and counts once.", player=listed.name)
            )
    return {row: rows[row] for row in first.values()}


def _id_of(match_id: str, row: int, listed: Player) -> str:
    return str(uuid.uuid5(uuid.UUID(match_id), revision_of((row, listed))))


def _filled_in(known: Player, listed: Player) -> Player:
    """Return the registry's player with the details that only the list has."""
    return replace(
        known,
        club=known.club or listed.club,
        team=known.team or listed.team,
        category=known.category or listed.category,
        strength=listed.strength if known.strength is None else known.strength,
        tags=distinct_tags((*known.tags, *listed.tags)),
    )


def _disagreements(known: Player, listed: Player) -> list[str]:
    """Name a club, team or category that differs from the registry's."""
    details = (
        (known.club, listed.club),
        (known.team, listed.team),
        (known.category, listed.category),
    )
    return [
        _(
            "The list has {theirs} for {player}. The registry has {ours}, and that holds.",
            player=known.full_label,
            theirs=theirs,
            ours=ours,
        )
        for ours, theirs in details
        if ours and theirs and name_key(ours) != name_key(theirs)
    ]
