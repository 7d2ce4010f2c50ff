"""A round's seating, and its score sheets: blank to write on, or as the game was played."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tourney.desk import phrases
from tourney.desk.printing.columns import player_columns
from tourney.desk.printing.output import report
from tourney.desk.printing.table_games import house_rules, woordspel_picture, written
from tourney.domain import rounds
from tourney.domain.match import GameKind
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Source
from tourney.language import _, enumeration
from tourney_reports.documents import Column, Heading, Report, Table, Value

_BLANK_LINES = 24
_SHEET_WIDTH = 124

Line = tuple[Value, ...]


def round_report(record: MatchRecord, number: int) -> Report:
    paired, in_pairs = record.schedule.round(number), record.match.kind is GameKind.WOORDSPEL
    rows = tuple(
        (n, player.number, player.name, player.club, _("starts") if in_pairs and not chair else "")
        for n, players in enumerate(paired.tables, 1)
        for chair, player in enumerate(map(record.by_id.__getitem__, players))
    )
    columns = (
        Column(_("Table"), 7, strong=True),
        *player_columns()[:3],
        Column("", 10, aside=True),
    )
    heading = Heading(
        _("Round {n}", n=number),
        phrases.occasion(record.match),
        notices=tuple(filter(None, [byes(record, paired)])),
        footer=_("Draw with seed {seed}", seed=paired.seed),
    )
    return report(heading, Table(_("Tables"), columns, rows, grouped=True))


def byes(record: MatchRecord, paired: rounds.Round) -> str:
    names = enumeration(record.labels[player] for player in paired.byes)
    return _("A bye, which counts as a win: {players}.", players=names) if names else ""


def score_sheets(record: MatchRecord, tables: Sequence[rounds.Table]) -> Report:
    """A table that does not play on screen gets a blank for each paper that is to be typed."""
    sheets = []
    for table in tables:
        title = _("Table {n}", n=table.number)
        if table.plays or record.match.single_entry:
            sheets.append(score_sheet(record, table, title))
        else:
            titles = (f"{title}, {phrases.source(source, True).lower()}" for source in Source)
            sheets += [score_sheet(record, table, it) for it in titles]
    heading = Heading(
        _("Score sheet, round {n}", n=tables[0].round_number),
        phrases.occasion(record.match),
        footer=house_rules(record.match.kind, record.match.table_rules),
    )
    if record.match.kind is GameKind.WOORDSPEL and len(tables) == 1 and tables[0].turns:
        heading = replace(heading, title=f"{heading.title}, {sheets[0].title.lower()}")
        document = report(heading, replace(sheets[0], own_page=False))
        return replace(document, picture=woordspel_picture(tables[0]))
    return report(heading, *sheets)


def score_sheet(record: MatchRecord, table: rounds.Table, title: str) -> Table:
    """A line for each time round the table, and two columns for each side."""
    sides = table.sides()
    columns = [Column(_("No."), 10, strong=True)]
    room = _SHEET_WIDTH / len(sides)
    for players in sides:
        columns += [
            Column(phrases.side(record, players), 0.68 * room),
            Column(_("Score"), 0.32 * room, numeric=True, strong=True),
        ]
    blank: Line = (None, None) * len(sides)
    if table.plays:
        lines = _lines(table, record.match.kind)
    else:
        lines = [(n, *blank) for n in range(1, _BLANK_LINES + 1)]
        if record.match.kind is GameKind.WOORDSPEL:
            lines.append((_("Left"), *blank))
    totals = tuple(it for total in table.totals[: len(sides)] for it in (None, total))
    lines.append((_("Total"), *(totals if table.plays else blank)))
    return Table(title, tuple(columns), tuple(lines), own_page=True, ruled=True)


def _lines(table: rounds.Table, kind: GameKind) -> list[Line]:
    count, lines = len(table.sides()), list[Line]()
    for lap, turns in groupby(enumerate(table.turns), key=lambda it: it[0] // count):
        cells: list[Value] = [None] * (2 * count)
        for _at, turn in turns:
            cells[2 * turn.side : 2 * turn.side + 2] = written(turn), turn.scores[turn.side]
        lines.append((lap + 1, *cells))
    if table.ending and kind is GameKind.WOORDSPEL:
        left = zip((*table.ending.racks, "", ""), table.ending.scores, strict=False)
        lines.append((_("Left"), *(it for both in left for it in both)))
    return lines
