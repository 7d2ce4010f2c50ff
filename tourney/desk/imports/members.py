"""A member list: adding and updating players."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.imports.reviews import Brief, Question, Review, import_table
from tourney.desk.registry import print_warnings, require_room, unplayed_matches
from tourney.desk.workspace import Desk, Sitting, new_id
from tourney.domain.directory import share_a_word
from tourney.domain.duplicates import likely_duplicates
from tourney.domain.players import Player, numbered_afresh
from tourney.exchange.player_list import PLAYER_LIST, listed_players, registered, updated
from tourney.exchange.tables import Table, in_row
from tourney.exchange.upload import Upload
from tourney.language import _
from tourney.store import matches, players

_SAME, _SKIP = "same", "skip"


def import_members(desk: Desk, upload: Upload, brief: Brief | None = None) -> Review:
    return import_table(desk, upload, PLAYER_LIST, brief, _take)


def _take(sitting: Sitting, table: Table, review: Review) -> None:
    registry, aliases = players.load(sitting.db), players.load_aliases(sitting.db)
    rows = listed_players(table)
    known = registered(rows, table, registry, aliases)
    for row in _rows_of_other_people(sitting, rows, known, table, review):
        del rows[row], known[row]
    changed = {
        row: now for row, old in known.items() if (now := updated(old, rows[row], table)) != old
    }
    kept = {player.id: player for player in (*registry, *changed.values())}
    unusable = {"", *kept, *aliases}
    new = {
        row: replace(listed, id=new_id()) if listed.id in unusable else listed
        for row, listed in rows.items()
        if row not in known and row not in table.faults
    }
    _require_own_numbers(changed | new, [*kept.values(), *new.values()], table)
    require_room(len(registry) + len(new))
    newcomers = numbered_afresh(list(new.values()), kept.values())

    review.summary = _(
        "Players: {new} new, {changed} changed, {same} unchanged.",
        new=len(new),
        changed=len(changed),
        same=len(known) - len(changed),
    )
    review.new += map(phrases.player, newcomers)
    review.changed += [
        f"{phrases.player(known[row])} → {phrases.player(now)}" for row, now in changed.items()
    ]
    review.doubtful += _lookalikes(newcomers, list(kept.values()))
    review.doubtful += print_warnings([*changed.values(), *newcomers])
    if not all(player.has_member_number for player in newcomers):
        review.notes.append(_("Players without a number get a temporary one that starts with T."))
    if not table.faults:
        # Two players may exchange their numbers, and at no moment may two have the same.
        players.save(sitting.db, [replace(player, number=player.id) for player in changed.values()])
        players.save(sitting.db, [*changed.values(), *newcomers])
        matches.refresh_entrants(sitting.db, unplayed_matches(sitting), changed.values())
        ids = {rows[row].id: ours.id for row, ours in known.items() if rows[row].id}
        players.save_aliases(sitting.db, ids)


def _rows_of_other_people(
    sitting: Sitting,
    rows: Mapping[int, Player],
    known: Mapping[int, Player],
    table: Table,
    review: Review,
) -> list[int]:
    """A number under quite another name would hand a player's results to someone else."""
    attendance, left_out = matches.attendance(sitting.db), []
    for row, ours in known.items():
        listed = rows[row]
        if ours.is_anonymous or listed.id == ours.id or share_a_word(listed.name, ours.name):
            continue
        clash = _(
            "Number {number} is {theirs} in the file, and {ours} here.",
            number=ours.number,
            theirs=listed.name,
            ours=ours.name,
        )
        options = {
            _SAME: _("The same person: take the new name, and keep the results."),
            _SKIP: _("Someone else: leave this row out."),
        }
        if ours.id not in attendance:
            table.doubt(row, clash + " " + _("The name in the file is taken."))
        elif review.ask(Question(f"row-{row}", in_row(row, clash), options)) == _SKIP:
            left_out.append(row)
    return left_out


def _require_own_numbers(
    listed: Mapping[int, Player], everyone: Sequence[Player], table: Table
) -> None:
    holders = Counter(player.number for player in everyone)
    for row, player in listed.items():
        if player.has_member_number and holders[player.number] > 1:
            other = next(p for p in everyone if p.number == player.number and p is not player)
            cause = _(
                "Number {number} already belongs to {player}.",
                number=other.number,
                player=other.name,
            )
            table.fault(row, cause + " " + _("Change or empty that number in the registry first."))


def _lookalikes(newcomers: Sequence[Player], registry: Sequence[Player]) -> list[str]:
    """Within one list, two member numbers are two people."""
    new = set(newcomers)
    return [
        _("{one} may be the same as {other}.", one=it.other.full_label, other=it.one.full_label)
        for it in likely_duplicates([*registry, *newcomers] if new else [])
        if it.other in new
        and not (it.one in new and it.one.has_member_number and it.other.has_member_number)
    ]
