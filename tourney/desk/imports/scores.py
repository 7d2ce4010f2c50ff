"""A list of scores: readings of one kind of paper, for a match that is open."""

from dataclasses import replace
from functools import partial
from itertools import zip_longest

from tourney.desk import phrases
from tourney.desk.imports.reviews import Brief, Question, Review, import_table
from tourney.desk.workspace import Desk, Sitting
from tourney.domain.directory import Directory, Spelling
from tourney.domain.match import Block, GameKind
from tourney.domain.players import Player
from tourney.domain.scores import Jotting, Reading, Source
from tourney.domain.text import clean
from tourney.exchange.score_list import SCORE_LIST, listed_scores
from tourney.exchange.tables import Table, in_row
from tourney.exchange.upload import Upload
from tourney.language import _
from tourney.store import journals, players


def import_scores(
    desk: Desk, slug: str, source: Source, upload: Upload, brief: Brief | None = None
) -> Review:
    """An empty cell is unknown, so it wipes nothing. A changed figure becomes a new revision."""
    return import_table(desk, upload, SCORE_LIST, brief, partial(_take, slug, source))


def _take(slug: str, source: Source, sitting: Sitting, table: Table, review: Review) -> None:
    record, file = sitting.open_record(slug), clean(review.files[0])
    record.match.require(GameKind.MALINO)
    spellings = players.load_spellings(sitting.db)
    entrants, registry = (
        Directory(it, spellings) for it in (record.entrants, players.load(sitting.db))
    )
    scores = listed_scores(table, record, entrants, registry, partial(_is_same, sitting, review))
    listed = [
        (player, block, given)
        for player, jottings in scores.items()
        for block, given in zip(record.match.blocks, jottings, strict=True)
        if given
    ]
    readings = []
    for player, block, given in listed:
        old = record.jotting(player.id, block.number, source)
        turns = tuple(now or before for now, before in zip_longest(given.turns, old.turns))
        new = Jotting.of(given.subtotal or old.subtotal, turns)
        if new == old:
            continue
        readings.append(Reading(player.id, block.number, source, new, sitting.stamp, file))
        where = f"{player.full_label}, {phrases.block(block).lower()}"
        if old:
            review.changed.append(f"{where}: {old} → {new}")
        else:
            review.new.append(f"{where}: {new}")
        if record.ruling(player.id, block.number):
            review.doubtful.append(_("{where}: this reopens a ruling.", where=where))
        if _scores_unplayed_turns(new, block, record.place(player).played(block)):
            review.doubtful.append(_("{where}: turns that were not played count 0.", where=where))
    journals.append(sitting.db, record.match, readings)
    review.summary = _(
        "Scores: {new} new, {changed} changed, {same} unchanged.",
        new=len(review.new),
        changed=len(review.changed),
        same=len(listed) - len(readings),
    )


def _is_same(sitting: Sitting, review: Review, row: int, player: Player, name: str) -> bool:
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
    is_same = review.ask(Question(f"row-{row}", in_row(row, text), options)) == "same"
    if is_same and not player.is_anonymous:
        players.save_spellings(sitting.db, [replace(Spelling.of(player, player), name=name)])
    return is_same


def _scores_unplayed_turns(jotting: Jotting, block: Block, played: range) -> bool:
    figures = [f for turn, f in zip(block.turns, jotting.turns, strict=False) if turn not in played]
    return any(f and f.points for f in figures + ([] if played else [jotting.subtotal]))
