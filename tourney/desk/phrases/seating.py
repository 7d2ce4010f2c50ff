"""The line-up, its changes, and the quality of a draw."""

from tourney.desk.phrases.terms import attendance, some
from tourney.domain.lineup import Change, ChangeKind, Place
from tourney.domain.quality import Quality
from tourney.domain.record import MatchRecord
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


def presence(place: Place, cell: int) -> str:
    """What sets a player apart from those who sit in this cell from start to finish."""
    if place.cell != cell:
        last = place.seats[-1]
        return _("in cell {cell} from turn {turn}", cell=last.cell, turn=last.since)
    return attendance(place.first_turn, place.last_turn)


def part(record: MatchRecord, place: Place, cell: int) -> str:
    """A player's role in a cell. When a head leaves, the assistant takes over."""
    staying = record.lineup.staying(cell, record.match.turns)
    role = dict(zip(staying, (_("head"), _("assistant")), strict=False)).get(place)
    return ", ".join(filter(None, (role, presence(place, cell))))


def change(record: MatchRecord, value: Change) -> str:
    names = [record.labels[player] for player in value.subjects]
    if value.kind is ChangeKind.REPLACE and len(names) == 2:
        return _("{newcomer} replaces {leaver}", leaver=names[0], newcomer=names[1])
    if value.kind is ChangeKind.LEAVE and record.match.has_rounds and value.placed:
        last = value.placed[0].last_turn or record.match.turns
        return f"{some(names)} {attendance(1, last, at_tables=True)}"
    return _(_CHANGES[value.kind], players=some(names, 3), seed=value.draw and value.draw.seed)


def repeats(quality: Quality) -> str:
    if not quality.repeats:
        return _("Nobody sits with an earlier cell-mate.")
    return ngettext(
        "{n} pair has sat together before.",
        "{n} pairs have sat together before.",
        len(quality.repeats),
    )


def strength_source(record: MatchRecord, quality: Quality) -> str:
    if record.goes_by_results and any(mean is not None for mean in quality.strengths.values()):
        return _("Strength is the mean percent of the winner over a player's last ten results.")
    return ""


def seating_warnings(record: MatchRecord) -> list[str]:
    return [
        _(
            "{player} is left alone in cell {cell}. Move this player to another cell, "
            "or someone to this one.",
            player=record.labels[place.player],
            cell=place.cell,
        )
        for place in record.lineup.alone(record.match.turns)
    ]


def shortcomings(record: MatchRecord, quality: Quality) -> list[str]:
    """The wishes that a seating does not meet, then its repeats."""
    labels = record.labels
    lines = [
        _(
            "{players} asked to sit apart, but share a cell.",
            players=enumeration(map(labels.get, p)),
        )
        for p in quality.unmet.apart
    ]
    lines += [
        _("{player} could not be given cell {cell}.", player=labels[player], cell=cell)
        for player, cell in quality.unmet.fixed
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
