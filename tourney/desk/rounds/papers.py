"""Typing a table's result from paper. Each paper has everyone's score, and is cross-checked."""

from collections.abc import Sequence

from tourney.desk import phrases
from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt, require_fresh, saved_if
from tourney.desk.referee.tables import TableAddress
from tourney.desk.scoring.recording import Channel, Delivery, ask_the_clerk, record_figures
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.rounds import GameTable
from tourney.domain.record.scores import Figure, Source, WrittenScore
from tourney.games.registry import require_table_game
from tourney.language import _
from tourney.refusal import Refusal


def paper_of(record: MatchRecord, table: GameTable, source: Source) -> dict[str, WrittenScore]:
    """Return what one of a table's papers says now, keyed by player id."""
    return {
        player: record.written_score(player, table.round_number, source) for player in table.players
    }


def hand_in(
    desk: Desk,
    address: TableAddress,
    source: Source,
    scores: Sequence[int] | None,
    is_sure: bool = False,
) -> Receipt:
    """Save the scores of one of a table's papers, given in the order of the chairs.

    None for `scores` wipes a paper that was typed at the wrong table. Unless `is_sure`, it asks
    first if the scores are unlikely.
    """
    with desk.writing() as tx:
        record = tx.open_record(address.slug)
        table = record.schedule.table(address.round_number, address.number)
        if scores is not None and len(scores) != len(table.players):
            raise Refusal(_("Give a score for each of the {n} players.", n=len(table.players)))
        game, stored = require_table_game(record.match), paper_of(record, table, source)
        typed = (
            [WrittenScore(Figure(score)) for score in scores]
            if scores
            else [WrittenScore()] * len(stored)
        )
        if is_changed := typed != list(stored.values()):
            require_fresh(address.seen, stored, [" – ".join(map(str, stored.values()))])
        figures = {
            (player, table.round_number): written_score
            for player, written_score in zip(table.players, typed, strict=True)
        }
        delivery = Delivery(source, Channel.TABLE)
        warnings = record_figures(tx, record, figures, delivery, ask_the_clerk(is_sure)).warnings
    paper = phrases.source(source, game.vocabulary)
    what = f"{phrases.table(table.round_number, table.number)}, {paper}".lower()
    if scores is None:
        return saved_if(is_changed, _("Wiped: {what}.", what=what), warnings)
    return Receipt(
        _("Saved: {what}.", what=what) if is_changed else _("Saved already: {what}.", what=what),
        warnings=warnings,
    )
