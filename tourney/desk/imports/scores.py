"""Importing a list of scores into an open match, as readings of one kind of paper."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from tourney.desk import phrases
from tourney.desk.core.desk import Desk
from tourney.desk.core.transaction import Transaction
from tourney.desk.imports.import_report import ImportOptions, ImportReport
from tourney.desk.imports.questions import Question
from tourney.desk.imports.table_imports import import_table
from tourney.desk.imports.unlikely_scores import Holds, ask_about_unlikely
from tourney.desk.scoring.recording import Channel, Delivery, record_figures
from tourney.domain.checking.likely_scores import FEWEST_OTHERS
from tourney.domain.players.directory import Directory, Spelling
from tourney.domain.players.player import Player
from tourney.domain.record.old_results import added_up
from tourney.domain.record.scores import Source, WrittenScore
from tourney.domain.text import clean
from tourney.exchange.lists.result_list import rise_steeply
from tourney.exchange.lists.score_list import SCORE_LIST, listed_scores
from tourney.exchange.tables.remarks import in_row
from tourney.exchange.tables.table import ImportTable
from tourney.exchange.upload import Upload
from tourney.games.registry import require_cell_game
from tourney.language import _
from tourney.store import players


def import_scores(
    desk: Desk, slug: str, source: Source, upload: Upload, options: ImportOptions | None = None
) -> ImportReport:
    """Import a list of scores as the readings of either the sheets or the strips.

    An empty cell means unknown, so it wipes nothing. A changed figure becomes a new revision.
    """
    return import_table(desk, upload, SCORE_LIST, options, partial(_import_readings, slug, source))


def _import_readings(
    slug: str, source: Source, tx: Transaction, table: ImportTable, report: ImportReport
) -> None:
    record, file = tx.open_record(slug), clean(report.files[0])
    require_cell_game(record.match)
    spellings = players.load_spellings(tx.db)
    entrants = Directory(record.entrants, spellings)
    registry = Directory(players.load(tx.db), spellings)
    scores = listed_scores(
        table, record, entrants, registry, partial(_ask_if_same_player, tx, report)
    )
    if record.match.single_entry and not record.match.running_totals:
        _ask_if_they_rise(scores.values(), report)
    listed = [
        (player, block, given)
        for player, written_scores in scores.items()
        for block, given in zip(record.match.blocks, written_scores, strict=True)
        if given
    ]
    figures = {}
    for player, block, given in listed:
        old = record.written_score(player.id, block.number, source)
        turns = tuple(now or before for now, before in zip_longest(given.turns, old.turns))
        new = WrittenScore.of(given.subtotal or old.subtotal, turns)
        if new == old:
            continue
        figures[player.id, block.number] = new
        where = f"{player.full_label}, {phrases.block(block).lower()}"
        if old:
            report.changed.append(f"{where}: {old} → {new}")
        else:
            report.new.append(f"{where}: {new}")
    delivery, confirm = (
        Delivery(source, Channel.FILE, file),
        ask_about_unlikely(report, Holds.SCORES, source),
    )
    report.doubtful += record_figures(tx, record, figures, delivery, confirm).warnings
    report.summary = _(
        "Scores: {new} new, {changed} changed, {same} unchanged.",
        new=len(report.new),
        changed=len(report.changed),
        same=len(listed) - len(figures),
    )


def _ask_if_they_rise(rows: Iterable[Sequence[WrittenScore]], report: ImportReport) -> None:
    """Ask before running totals are added up as if each were a block's own score."""
    points = [[added_up([score]) for score in row] for row in rows if all(row)]
    if len(points) > FEWEST_OTHERS and rise_steeply(points):
        text = _(
            "Each player's figures rise from column to column. If they are running totals, switch "
            "those on under Match first."
        )
        options = {"separate": _("They are separate scores: add them up.")}
        report.ask(Question("figures", text, options))


def _ask_if_same_player(
    tx: Transaction, report: ImportReport, row: int, player: Player, name: str
) -> bool:
    """Ask whether a row with another name is this player, and remember that spelling if so."""
    text = _(
        "Number {number} belongs to {player}, not to {name}.",
        number=player.number,
        player=player.name,
        name=name,
    )
    options = {
        "same": _("This is {player}.", player=player.full_label),
        "skip": _("Someone else: leave this row out."),
    }
    is_same = report.ask(Question(f"row-{row}", in_row(row, text), options)) == "same"
    if is_same and not player.is_anonymous:
        players.save_spellings(tx.db, [replace(Spelling.of(player, player), name=name)])
    return is_same
