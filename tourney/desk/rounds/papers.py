"""Typing a table's result from paper. Each paper has everyone's score, and is cross-checked."""

from collections.abc import Sequence

from tourney.desk import phrases
from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt, require_fresh, saved_if
from tourney.desk.referee.tables import TableAddress
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.rounds import GameTable
from tourney.domain.record.scores import Figure, Reading, Source, WrittenScore
from tourney.games.registry import require_table_game
from tourney.language import N_, _
from tourney.refusal import Confirmation, Refusal
from tourney.store import journals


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
    is_sure: bool = True,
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
        doubts = game.doubts_about(record, dict(zip(table.players, scores or (), strict=False)))
        typed = (
            [WrittenScore(Figure(score)) for score in scores]
            if scores
            else [WrittenScore()] * len(stored)
        )
        readings = [
            Reading(player, table.round_number, source, written_score, tx.stamp)
            for player, written_score in zip(table.players, typed, strict=True)
            if written_score != stored[player]
        ]
        if readings:
            require_fresh(address.seen, stored, [" – ".join(map(str, stored.values()))])
            if doubts and not is_sure:
                raise Confirmation(_("Not saved yet. Is this right?"), _("Yes, save it"), doubts)
            journals.append(tx.db, record.match, readings)
    paper = phrases.source(source, game.vocabulary)
    what = f"{phrases.table(table.round_number, table.number)}, {paper}".lower()
    rulings = _ruling_warnings(record, table, readings)
    if scores is None:
        return saved_if(bool(readings), _("Wiped: {what}.", what=what), rulings)
    return Receipt(
        _("Saved: {what}.", what=what) if readings else _("Saved already: {what}.", what=what),
        warnings=[*doubts, *rulings],
    )


def _ruling_warnings(
    before: MatchRecord, table: GameTable, readings: Sequence[Reading]
) -> list[str]:
    """Say of each ruling at this table whether it still stands after these readings."""
    retyped = {reading.player for reading in readings}
    lapsed = N_("The ruling of {score} for {player} has lapsed, because the paper has changed.")
    stands = N_("The ruling of {score} for {player} still counts, whatever the paper says.")
    return [
        _(lapsed if player in retyped else stands, score=ruling.score, player=before.labels[player])
        for player in table.players
        if (ruling := before.ruling(player, table.round_number))
    ]
