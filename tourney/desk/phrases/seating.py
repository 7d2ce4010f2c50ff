"""The line-up, its changes and the quality of a draw, in words."""

from collections.abc import Sequence

from tourney.desk.phrases.terms import attendance, some
from tourney.domain.record.lineup import Change, ChangeKind, Lineup
from tourney.domain.record.match import Block
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.participation import Participation
from tourney.domain.seating.quality import Quality
from tourney.games.registry import game_of
from tourney.language import N_, _, enumeration, ngettext

_CHANGES = {
    ChangeKind.CHECK_IN: N_("Checked in: {players}"),
    ChangeKind.WITHDRAW: N_("Withdrawn: {players}"),
    ChangeKind.LEAVE: N_("Last turn set for {players}"),
    ChangeKind.REPLACE: N_("Replacement: {players}"),
    ChangeKind.DRAW: N_("Draw with seed {seed}"),
    ChangeKind.SWAP: N_("Swapped: {players}"),
    ChangeKind.MOVE: N_("Moved: {players}"),
    ChangeKind.UNDO: N_("Undone"),
}


def presence(participation: Participation, cell: int, chair: int | None = None) -> str:
    """Say how a player came late, left, was away or moved, as seen from this cell or chair.

    The text is empty for a player who sits there from start to finish.
    """
    last = participation.seats[-1]
    if last.cell != cell:
        return _("in cell {cell} from turn {turn}", cell=last.cell, turn=last.since)
    if chair not in (None, last.chair):
        return _("in chair {chair} from turn {turn}", chair=last.chair, turn=last.since)
    moved = [_("here from turn {turn}", turn=last.since)] if len(participation.seats) > 1 else []
    return ", ".join(filter(None, (turns_played(participation), *moved)))


def turns_played(participation: Participation) -> str:
    """Say when a player came, left or was away. The text is empty if no turn was missed."""
    absences = [
        _("away in turns {first}–{last}", first=start, last=end)
        for start, end in participation.away
    ]
    ends = attendance(participation.first_turn, participation.last_turn)
    return ", ".join(filter(None, (ends, *absences)))


def sitters(record: MatchRecord, participations: Sequence[Participation], block: Block) -> str:
    """Name the players in one column of a stub. If there are several, add each one's turns."""
    if len(participations) == 1:
        return record.labels[participations[0].player]
    return " / ".join(
        f"{record.labels[p.player]} ({p.played(block)[0]}–{p.played(block)[-1]})"
        for p in participations
    )


def seating_advice(before: Lineup, after: MatchRecord) -> list[str]:
    """Say who goes to which chair after a change, and what that means for the papers."""
    moves = [
        (p, p.seat)
        for player, p in after.lineup.participations.items()
        if p.seat and _has_moved(before.participations.get(player), p)
    ]
    lines = [
        _(
            "{player} goes to cell {cell}, chair {chair}.",
            player=after.labels[p.player],
            cell=seat.cell,
            chair=seat.chair,
        )
        for p, seat in moves
    ]
    if not moves:
        return lines
    lines.append(_("A chair's number is that of its column on the sheet, and of its strip."))
    lines += [
        _(
            "In block {block}, chair {chair} hands in a figure for each, in this order: {players}.",
            block=block.number,
            chair=seat.chair,
            players=sitters(after, column, block),
        )
        for p, seat in moves
        for block in after.match.blocks
        if p in (column := after.lineup.stub_columns(seat.cell, block)[seat.chair - 1])
        and len(column) > 1
    ]
    if after.match.running_totals and any(seat.since > 1 for _participation, seat in moves):
        lines.append(_("A newcomer's running total starts at 0. Who moves takes theirs along."))
    return lines


def outdated_papers(cells: Sequence[int]) -> str:
    return ngettext(
        "The papers of cell {cells} are out of date.",
        "The papers of cells {cells} are out of date.",
        len(cells),
        cells=enumeration(cells),
    )


def chairs(record: MatchRecord, cell: int) -> str:
    """List a cell's chairs with their players, as the top of its sheet should show them."""

    def named(participation: Participation, chair: int) -> str:
        remark = presence(participation, cell, chair)
        return record.labels[participation.player] + (f" ({remark})" if remark else "")

    return " · ".join(
        f"{chair}.\N{NO-BREAK SPACE}"
        + (" / ".join(named(participation, chair) for participation in column) or _("empty"))
        for chair, column in enumerate(record.lineup.chairs(cell), 1)
    )


def _has_moved(before: Participation | None, after: Participation) -> bool:
    """Whether the player has a new chair, or has come back after leaving."""
    if before is None or before.seat is None or after.seat is None:
        return True
    is_back = before.last_turn is not None and after.last_turn is None
    return is_back or before.seat.position != after.seat.position


def role_in_cell(record: MatchRecord, participation: Participation, cell: int) -> str:
    """Describe a player's role and presence in a cell. If a head leaves, the assistant is head."""
    staying = record.lineup.staying(cell, record.match.turns)
    role = dict(zip(staying, (_("head"), _("assistant")), strict=False)).get(participation)
    return ", ".join(filter(None, (role, presence(participation, cell))))


def change(record: MatchRecord, value: Change) -> str:
    """Describe a change to the line-up in one line."""
    names = [record.labels[player] for player in value.subjects]
    if value.kind is ChangeKind.REPLACE and len(names) == 2:
        return _("{newcomer} replaces {leaver}", leaver=names[0], newcomer=names[1])
    game = game_of(record.match)
    if value.kind is ChangeKind.LEAVE and game.has_rounds and value.placed:
        last = value.placed[0].last_turn or record.match.turns
        return f"{some(names)} {attendance(1, last, game.vocabulary)}"
    return _(_CHANGES[value.kind], players=some(names, 3), seed=value.draw and value.draw.seed)


def repeats(quality: Quality) -> str:
    """Say how many pairs of cell-mates have sat together before."""
    if not quality.repeats:
        return _("Nobody sits with an earlier cell-mate.")
    return ngettext(
        "{n} pair has sat together before.",
        "{n} pairs have sat together before.",
        len(quality.repeats),
    )


def clubmates(record: MatchRecord, quality: Quality) -> str:
    """Say how many pairs of clubmates share a cell. The text is empty if that does not matter."""
    if not record.match.clubs_apart:
        return ""
    if not quality.clubmates:
        return _("Nobody sits with a clubmate.")
    return ngettext(
        "{n} pair of clubmates shares a cell.",
        "{n} pairs of clubmates share a cell.",
        len(quality.clubmates),
    )


def strength_source(record: MatchRecord, quality: Quality, by_ranking_points: bool) -> str:
    """Explain that strengths come from earlier results. The text is empty if they do not."""
    if not record.goes_by_results or all(mean is None for mean in quality.strengths.values()):
        return ""
    if by_ranking_points:
        return _("Strength is the mean of the ranking points of a player's last ten results.")
    return _("Strength is the mean percent of the winner over a player's last ten results.")


def seating_warnings(record: MatchRecord) -> list[str]:
    """Warn of each player who is left alone in a cell."""
    return [
        _(
            "{player} is left alone in cell {cell}. Move this player to another cell, "
            "or someone to this one.",
            player=record.labels[p.player],
            cell=p.cell,
        )
        for p in record.lineup.alone(record.match.turns)
    ]


def shortcomings(record: MatchRecord, quality: Quality) -> list[str]:
    """List the wishes that a seating does not meet, then clubmates and earlier cell-mates."""
    labels = record.labels
    lines = [
        _(
            "{players} asked to sit apart, but share a cell.",
            players=enumeration(map(labels.get, pair)),
        )
        for pair in quality.unmet.apart
    ]
    lines += [
        _("{player} could not be given cell {cell}.", player=labels[player], cell=cell)
        for player, cell in quality.unmet.fixed
    ]
    lines += [
        _(
            "Cell {cell}: {players} are both of {club}.",
            cell=cell,
            players=enumeration(sorted(labels[player] for player in pair)),
            club=record.by_id[pair[0]].club,
        )
        for pair, cell in quality.clubmates.items()
    ]
    for repeat in quality.repeats:
        message = (
            N_("Cell {cell}: {players} sat together in the last match too.")
            if repeat.in_last_match
            else N_("Cell {cell}: {players} have sat together before.")
        )
        players = enumeration(sorted(labels[player] for player in repeat.players))
        lines.append(_(message, cell=repeat.cell, players=players))
    return lines
