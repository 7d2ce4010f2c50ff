"""Who plays: checking in, leaving, being replaced, and taking any of that back."""

from collections.abc import Sequence
from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.answers import Receipt
from tourney.desk.lineups import (
    history_before,
    record_change,
    require_lineup_seen,
    require_rounds_kept,
)
from tourney.desk.registry import register
from tourney.desk.workspace import Desk, Sitting
from tourney.domain import mending
from tourney.domain.lineup import Change, ChangeKind, Lineup, Place
from tourney.domain.match import GameKind
from tourney.domain.players import Player, alphabetical
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Source
from tourney.domain.text import parse_whole
from tourney.language import _, enumeration
from tourney.refusal import Refusal
from tourney.store import journals, matches, players


def check_in(
    desk: Desk, slug: str, player_ids: Sequence[str], first_turn: int | None = None
) -> Receipt:
    """Whoever is in already stays as they are, unless a first turn is given."""
    with desk.writing() as sitting:
        arrivals = [sitting.player(player) for player in dict.fromkeys(player_ids)]
        return _check_in(sitting, sitting.open_record(slug), arrivals, first_turn)


def check_in_everyone(desk: Desk, slug: str, first_turn: int | None = None) -> Receipt:
    """All members who are not in yet; not guests, and not those who have retired."""
    with desk.writing() as sitting:
        record = sitting.open_record(slug)
        members = [p for p in players.load(sitting.db) if not (p.retired or p.guest)]
        if not members:
            raise Refusal(_("The registry has no members to check in."))
        absent = [member for member in members if member.id not in record.lineup.places]
        return _check_in(
            sitting, record, alphabetical(absent, sitting.preferences.name_order), first_turn
        )


def check_in_walk_in(desk: Desk, slug: str, player: Player, first_turn: int) -> Receipt:
    with desk.writing() as sitting:
        record = sitting.open_record(slug)
        # Nothing was seen, so a form that is sent again can never edit the first walk-in.
        player, warnings = register(sitting, player, seen="")
        receipt = _check_in(sitting, record, [player], first_turn)
    return replace(receipt, warnings=[*warnings, *receipt.warnings])


def withdraw(
    desk: Desk, slug: str, player_ids: Sequence[str] | None, seen: str | None = None
) -> Receipt:
    """As if they never came; None withdraws everyone. Their scores wait for an undo."""
    with desk.writing() as sitting:
        record = sitting.open_record(slug)
        if player_ids is None:
            require_lineup_seen(record, seen)
        gone = [p for p in record.lineup.places if player_ids is None or p in player_ids]
        lineup = record.lineup.without(gone)
        receipt = record_change(sitting, record, lineup, ChangeKind.WITHDRAW, gone)
    return _warn_of_lost_scores(receipt, record, lineup)


def leave(desk: Desk, slug: str, player_id: str, last_turn: int) -> Receipt:
    """Leaving after the match's last turn is playing to the end after all."""
    with desk.writing() as sitting:
        record = sitting.open_record(slug)
        place = record.place(sitting.player(player_id))
        parse_whole(str(last_turn), place.first_turn, record.match.turns)
        early = last_turn < record.match.turns
        lineup = record.lineup.having(replace(place, last_turn=last_turn if early else None))
        receipt = record_change(sitting, record, lineup, ChangeKind.LEAVE, [player_id])
    return _warn_of_lost_scores(receipt, record, lineup)


def substitute(desk: Desk, slug: str, leaver: str, newcomer: str, first_turn: int) -> Receipt:
    with desk.writing() as sitting:
        record = sitting.open_record(slug)
        record.entrant(leaver)
        parse_whole(str(first_turn), 1, record.match.turns)
        arrival = sitting.player(newcomer)
        if newcomer in record.lineup.places:
            raise Refusal(_("{player} is checked in already.", player=arrival.full_label))
        _admit(sitting, record, [arrival])
        lineup = mending.substitute(record.lineup, leaver, newcomer, first_turn)
        receipt = record_change(sitting, record, lineup, ChangeKind.REPLACE, [leaver, newcomer])
    return _warn_of_lost_scores(receipt, record, lineup)


def undo(desk: Desk, slug: str, seen: str | None = None) -> Receipt:
    with desk.writing() as sitting:
        record = sitting.open_record(slug)
        require_lineup_seen(record, seen)
        last = record.last_change
        if last is None:
            raise Refusal(_("There is nothing to undo."))
        if last.draw and record.has_scores:
            raise Refusal(_("Scores have been entered, so the draw cannot be undone."))
        step = Change(ChangeKind.UNDO, sitting.stamp)
        after = replace(record, changes=(*record.changes, step))
        require_rounds_kept(record, after.lineup)
        journals.append(sitting.db, record.match, [step])
    summary = _("Undone: {change}.", change=phrases.change(record, last))
    receipt = Receipt(summary, warnings=phrases.seating_warnings(after))
    return _warn_of_lost_scores(receipt, record, after.lineup)


def _check_in(
    sitting: Sitting, record: MatchRecord, arrivals: Sequence[Player], first_turn: int | None
) -> Receipt:
    turn = parse_whole(str(1 if first_turn is None else first_turn), 1, record.match.turns)
    if turn > 1:  # at tables, a latecomer simply joins the next round
        record.match.require(GameKind.MALINO)
    lineup = record.lineup
    new = [player for player in arrivals if player.id not in lineup.places]
    if first_turn is not None:
        for place in (lineup.places[p.id] for p in arrivals if p.id in record.lineup.places):
            parse_whole(str(turn), 1, place.last_turn or turn)
            lineup = lineup.having(replace(place, first_turn=turn))
    _admit(sitting, record, new)
    if new and lineup.cells:
        history, wishes = history_before(sitting, record.match), players.load_wishes(sitting.db)
        lineup = mending.seat_latecomers(lineup, [p.id for p in new], turn, history, wishes)
    else:
        lineup = lineup.having(*(Place(player.id, turn) for player in new))
    subjects = [p.id for p in arrivals if lineup.places[p.id] != record.lineup.places.get(p.id)]
    if arrivals and not subjects:
        names = phrases.some([player.full_label for player in arrivals])
        return Receipt(_("Already checked in: {players}.", players=names))
    receipt = record_change(sitting, record, lineup, ChangeKind.CHECK_IN, subjects)
    if turn > 1:
        late = _("The turns before turn {turn} count 0.", turn=turn)
        receipt = replace(receipt, details=[late, *receipt.details])
    return _warn_of_lost_scores(receipt, record, lineup)


def _admit(sitting: Sitting, record: MatchRecord, arrivals: Sequence[Player]) -> None:
    if retired := [player.full_label for player in arrivals if player.retired]:
        raise Refusal(
            _(
                "Retired: {players}. Change that in the registry first.",
                players=enumeration(retired),
            )
        )
    matches.save_entrants(sitting.db, record.match, arrivals)


def _warn_of_lost_scores(receipt: Receipt, record: MatchRecord, after: Lineup) -> Receipt:
    """Name those with a figure in a block of which they now play fewer turns."""
    affected = [
        record.labels[player]
        for player, place in record.lineup.places.items()
        if any(
            any(record.jotting(player, block.number, source) for source in Source)
            and len(after.places[player].played(block) if player in after.places else ())
            < len(place.played(block))
            for block in record.match.blocks
        )
    ]
    if not affected:
        return receipt
    warning = _(
        "Scores were entered for turns that no longer count: {players}. They are kept, "
        "and an undo brings them back.",
        players=phrases.some(affected),
    )
    return replace(receipt, warnings=[*receipt.warnings, warning])
