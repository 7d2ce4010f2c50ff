"""Who did not come to a table, as its rulings say."""

from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.rounds import GameTable


def absent_from(record: MatchRecord, table: GameTable) -> list[str]:
    """Return the players who did not come to this table, in the order of their chairs."""
    rulings = (record.ruling(player, table.round_number) for player in table.players)
    return [ruling.player for ruling in rulings if ruling and ruling.absent]
