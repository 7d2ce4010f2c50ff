"""The standings as a table and as a proclamation, under one heading."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tourney.desk import phrases, reckoning
from tourney.desk.printing.columns import name_of, place_column, player_columns
from tourney.desk.printing.output import Document, Format, report
from tourney.desk.results import Bulletin
from tourney.domain.match import GameKind, TieBreak
from tourney.domain.ranks import ordered
from tourney.domain.standings import ProblemKind, Row
from tourney.language import N_, _, local_time, ngettext, numeral
from tourney_reports.documents import (
    Call,
    Column,
    Heading,
    Marked,
    Mention,
    Proclamation,
    Report,
    Table,
    Value,
)

_AWAITED = {
    ProblemKind.MISSING: N_("No score yet, so no place yet – {who}."),
    ProblemKind.SINGLE: N_("The second paper is awaited – {who}."),
    ProblemKind.CONFLICT: N_("The papers disagree; the sheet counts for now – {who}."),
    ProblemKind.FALLBACKS: N_("A ruling on a fourth fallback is awaited – {who}."),
    ProblemKind.ABOVE_TOP: N_("A score above the top is to be checked – {who}."),
    ProblemKind.SLIPS: N_("The slips differ from the papers – {who}."),
}


def standings_document(bulletin: Bulletin, form: Format, back_to_front: bool) -> Document:
    """On paper, back to front is for reading aloud."""
    if back_to_front and form is Format.PDF:
        return proclamation(bulletin)
    return standings_report(bulletin, back_to_front)


def standings_report(bulletin: Bulletin, back_to_front: bool = False) -> Report:
    tables = (_ranking(bulletin, back_to_front), _category_winners(bulletin), _changes(bulletin))
    return report(heading(bulletin), tables[0], *(table for table in tables[1:] if table.rows))


def proclamation(bulletin: Bulletin) -> Proclamation:
    calls = tuple(
        Call(
            rank=rows[0].rank or 0,
            points=_merit(rows[0]),
            mentions=tuple(_mention(bulletin, row) for row in rows),
            tie=_("Place {rank} is shared by {count} players", rank=rows[0].rank, count=len(rows))
            if len(rows) > 1
            else "",
        )
        for rows in bulletin.standings.reading_order()
    )
    return Proclamation(heading(bulletin), calls)


def title(bulletin: Bulletin) -> str:
    if bulletin.official and bulletin.earlier:
        return _("Official result, correction {number}", number=len(bulletin.earlier))
    if bulletin.official:
        return _("Official result")
    if bulletin.standings.after == bulletin.record.match.turns:
        return _("Final standings")
    return _(
        "Standings after {turn}",
        turn=phrases.moment(bulletin.record.match, bulletin.standings.after),
    )


def stamp_of(bulletin: Bulletin) -> str:
    if bulletin.replaced_by:
        return _("REPLACED")
    if bulletin.is_being_corrected:
        return _("BEING CORRECTED")
    return _("PROVISIONAL") if bulletin.standings.provisional else ""


def heading(bulletin: Bulletin) -> Heading:
    standings, announcement = bulletin.standings, bulletin.announcement
    notices = [*_versions(bulletin), *_awaited(bulletin), *_unconfirmed(bulletin)]
    stamp = stamp_of(bulletin)
    if bulletin.file:
        return Heading(_("Result"), bulletin.file, stamp, (*notices, *bulletin.notices))
    if standings.tie_break is not TieBreak.NONE:
        notices.append(reckoning.tie_break(standings.tie_break))
    if bulletin.record.match.kind is GameKind.WOORDSPEL:
        notices.append(
            _("By wins, then by points difference. A draw is half a win, and a bye one.")
        )
    if standings.single_entry and (
        bulletin.record.readings or not bulletin.record.match.has_rounds
    ):
        notices.append(_("One entry sufficed for this match: a cross-check was not required."))
    footer = _("Preview: this list has not been announced.")
    if announcement:
        footer = _(
            "List {number}, recorded on {time}.",
            number=announcement.number,
            time=local_time(announcement.stamp.at),
        )
    if standings.sum_of_tops:
        footer += " " + _("The tops add up to {total}.", total=standings.sum_of_tops)
    return Heading(
        title(bulletin),
        phrases.occasion(bulletin.record.match),
        stamp=stamp,
        notices=tuple(notices),
        footer=footer,
    )


def _versions(bulletin: Bulletin) -> Iterator[str]:
    if bulletin.replaced_by:
        yield _("This list has been replaced by list {number}.", number=bulletin.replaced_by)
    elif bulletin.is_being_corrected:
        yield _("This list is being corrected.")
    if bulletin.reason:
        yield _("Reason for the correction: {reason}", reason=bulletin.reason)
    if bulletin.earlier:
        number = bulletin.earlier[-1].number
        if bulletin.changes:
            yield _("This list corrects list {number}.", number=number)
        else:
            yield _("Scores and places are the same as on list {number}.", number=number)
    if bulletin.is_withdrawn:
        yield _("This result no longer holds: the match was reopened.")
    elif bulletin.official:
        yield from phrases.outdated_rules(bulletin.record)


def _unconfirmed(bulletin: Bulletin) -> Iterator[str]:
    for row in bulletin.standings.rows:
        if row.unconfirmed and row.total is not None:
            yield _(
                "There is an open question about the total of {player}. It counts as {total}.",
                player=bulletin.record.labels[row.player],
                total=row.total,
            )


def _awaited(bulletin: Bulletin) -> Iterator[str]:
    names: dict[ProblemKind, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in bulletin.standings.rows:
        for item in row.awaited:
            names[item.kind][item.block].append(bulletin.record.labels[row.player])
    match = bulletin.record.match
    for kind in filter(names.__contains__, ProblemKind):
        blocks = (
            f"{phrases.part_of(match, block).lower()}: {phrases.some(players)}"
            for block, players in sorted(names[kind].items())
        )
        at_table = match.has_rounds and kind is ProblemKind.CONFLICT
        message = N_("The scores disagree – {who}.") if at_table else _AWAITED[kind]
        yield _(message, who="; ".join(blocks))


def _ranking(bulletin: Bulletin, back_to_front: bool) -> Table:
    standings, players = bulletin.standings, bulletin.record.by_id
    rows = ordered(standings.rows, back_to_front)
    number, name, club, category = player_columns()
    columns: dict[Column, list[Value]] = {
        place_column(): [row.rank for row in rows],
        number: [players[row.player].number for row in rows],
        name: [name_of(players[row.player]) for row in rows],
        club: [row.club for row in rows],
        category: [row.category for row in rows],
    }
    if bulletin.file:
        columns = {it: values for it, values in columns.items() if any(values) or it is name}
    match = bulletin.record.match
    columns |= _wins(rows) if match.kind is GameKind.WOORDSPEL else _points(bulletin, rows)
    if standings.after != match.blocks[0].last:
        columns[Column(_("Places gained"), 10.5, numeric=True, signed=True)] = [
            r.gained for r in rows
        ]
    columns[Column(_("Remark"), 20 if match.has_rounds else 16, aside=True)] = [
        phrases.attendance(row.first_turn, row.left_after, match.has_rounds) for row in rows
    ]
    return Table(_("Standings"), tuple(columns), tuple(zip(*columns.values(), strict=True)))


def _wins(rows: Sequence[Row]) -> dict[Column, list[Value]]:
    return {
        Column(_("Wins"), 12, numeric=True, strong=True): [row.wins for row in rows],
        Column(_("Difference"), 11, numeric=True, signed=True): [row.difference for row in rows],
        Column(_("Points"), 9, numeric=True): [row.total for row in rows],
    }


def _points(bulletin: Bulletin, rows: Sequence[Row]) -> dict[Column, list[Value]]:
    standings, match = bulletin.standings, bulletin.record.match
    columns: dict[Column, list[Value]] = {}
    for n in range(1, match.block_ending(standings.after).number + 1) if match.breaks else ():
        columns[Column(phrases.part_of(match, n), 7.5, numeric=True)] = [_score(r, n) for r in rows]
    columns[Column(_("Total"), 8, numeric=True, strong=True)] = [row.total for row in rows]
    if standings.tie_break is TieBreak.MOST_TOPS:
        columns[Column(_("Tops"), 6, numeric=True)] = [row.tie_breaker for row in rows]
    columns[Column(_("Gap"), 9.5, numeric=True)] = [row.gap for row in rows]
    if standings.sum_of_tops:
        columns[Column(_("% of top"), 9.5, numeric=True)] = [row.percent for row in rows]
    elif not match.has_rounds:
        columns[Column(_("% of winner"), 9.5, numeric=True)] = [r.percent_of_winner for r in rows]
    return columns


def _merit(row: Row) -> str:
    if row.wins is None:
        return ngettext("{n} point", "{n} points", row.total or 0)
    return _("{wins} won", wins=numeral(row.wins))


def _score(row: Row, block: int) -> Value:
    score = row.blocks[block - 1]
    return Marked(score) if score is not None and row.is_disputed(block) else score


def _category_winners(bulletin: Bulletin) -> Table:
    _number, name, club, category = player_columns()
    rows = tuple(
        (row.category, bulletin.record.labels[row.player], row.club, row.rank, row.total)
        for winners in bulletin.standings.category_winners().values()
        for row in winners
    )
    place, total = Column(_("Place"), 7, numeric=True), Column(_("Total"), 8, numeric=True)
    table = Table(_("First in each category"), (category, name, club, place, total), rows)
    return table.keeping(range(4)) if bulletin.record.match.kind is GameKind.WOORDSPEL else table


def _changes(bulletin: Bulletin) -> Table:
    labels = bulletin.record.labels
    rows = tuple((labels[it.player], *phrases.before_and_after(it)) for it in bulletin.changes)
    columns = (Column(_("Name"), 30), Column(_("Was"), 36), Column(_("Is now"), 36))
    return Table(_("What changed"), columns, rows)


def _mention(bulletin: Bulletin, row: Row) -> Mention:
    details = (
        row.club,
        "" if row.difference is None else _("difference {points:+}", points=row.difference),
        _("first in category {category}", category=row.category) if row.category_rank == 1 else "",
        phrases.attendance(row.first_turn, row.left_after, bulletin.record.match.has_rounds),
        _("score still to be checked")
        if row.unconfirmed or any(row.is_disputed(a.block) for a in row.awaited)
        else "",
    )
    return Mention(bulletin.record.labels[row.player], " · ".join(filter(None, details)))
