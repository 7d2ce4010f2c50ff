"""A member list: adding and updating players."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.clubs import club_doubts
from tourney.desk.imports.member_questions import MemberQuestions
from tourney.desk.imports.reviews import Brief, Review, import_table
from tourney.desk.registry import print_warnings, require_room, unplayed_matches
from tourney.desk.workspace import Desk, Sitting, new_id
from tourney.domain.club_names import current_name
from tourney.domain.duplicates import lookalikes_of
from tourney.domain.players import Player, numbered_afresh
from tourney.exchange.player_list import PLAYER_LIST, listed_players, updated
from tourney.exchange.tables import Table
from tourney.exchange.upload import Upload
from tourney.language import _
from tourney.store import clubs, matches, players


def import_members(desk: Desk, upload: Upload, brief: Brief | None = None) -> Review:
    return import_table(desk, upload, PLAYER_LIST, brief, _take)


def _take(sitting: Sitting, table: Table, review: Review) -> None:
    merged = clubs.load_merged(sitting.db)
    rows = {
        row: replace(listed, club=current_name(listed.club, merged))
        for row, listed in listed_players(table).items()
    }
    rows, known = MemberQuestions(sitting, table, review).identify(rows)
    registry, aliases = players.load(sitting.db), players.load_aliases(sitting.db)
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
    review.doubtful += phrases.lookalikes(lookalikes_of(newcomers, list(kept.values())))
    review.doubtful += club_doubts(sitting, list(rows.values()), {})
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
