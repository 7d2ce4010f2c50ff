"""Reading a list of scores: what one kind of paper says for each player and block."""

from collections.abc import Callable, Sequence

from tourney.domain.players.directory import Directory
from tourney.domain.players.likeness import is_abbreviation
from tourney.domain.players.names import doubt_about
from tourney.domain.players.player import Player, parse_number
from tourney.domain.record.match import Block, Match
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.old_results import added_up
from tourney.domain.record.scores import WrittenScore, parse_subtotal, parse_turn
from tourney.exchange.tables.shapes import Shape
from tourney.exchange.tables.table import ImportTable, Line
from tourney.exchange.tables.titles import NAME_FIELDS, NUMBERED_FIELDS, Field
from tourney.language import N_, _
from tourney.refusal import Refusal

WHO = (*NAME_FIELDS, Field.NUMBER)  # These fields identify a player.

SCORE_LIST = Shape(
    "scores",
    uses=(*WHO, Field.TOTAL, *NUMBERED_FIELDS),
    needs=(WHO, NUMBERED_FIELDS),
    advice=N_(
        "The list needs a column “number” or “name”, and columns such as “block 1” or “turn 1”."
    ),
)


def listed_scores(
    table: ImportTable,
    record: MatchRecord,
    entrants: Directory,
    registry: Directory,
    is_same: Callable[[int, Player, str], bool],
) -> dict[Player, list[WrittenScore]]:
    """Return each listed player's written score for every block of the match.

    A score is empty where the list says nothing, and a row without scores is left out. `is_same` is
    asked about a row whose number belongs to a player with another name.
    """
    match = record.match
    _require_columns_in(match, table)
    scores, rows = {}, dict[str, int]()
    for line in table.lines:
        written_scores = written_scores_in(table, line, match.blocks)
        total = table.read(line, Field.TOTAL, parse_subtotal)
        if not any(written_scores):
            if total and total.points:
                table.doubt(line.number, _("It has only a total, which cannot be split in blocks."))
            continue
        with table.checking(line.number):
            name = " ".join(table.name_in(line)).strip()
            player = _player(table.read(line, Field.NUMBER, parse_number), name, entrants, registry)
            # A column of row numbers called "Nr" must not hand the scores to other people.
            fits = not name or registry.fits(player, name) or is_abbreviation(name, player.name)
            if not (fits or is_same(line.number, player, name)):
                continue
            record.participation(player)  # This refuses a player who is not in the match.
            if (first := rows.setdefault(player.id, line.number)) != line.number:
                raise Refusal(_("{player} is in row {row} too.", player=player.name, row=first))
            scores[player] = written_scores
            if total and total.points != (added := added_up(written_scores, match.running_totals)):
                table.doubt(line.number, wrong_total(player, total.points, added))
    return scores


def written_scores_in(
    table: ImportTable, line: Line, blocks: Sequence[Block]
) -> list[WrittenScore]:
    """Return a row's written score for each block."""
    return [
        WrittenScore.of(
            table.read(line, Field.BLOCK, parse_subtotal, block.number),
            tuple(table.read(line, Field.TURN, parse_turn, turn) for turn in block.turns),
        )
        for block in blocks
    ]


def wrong_total(player: Player, total: int, added: int) -> str:
    """Return the message that a player's total differs from the sum of the scores."""
    return _(
        "The total of {player} is {total}, but the scores add up to {added}.",
        player=player.name,
        total=total,
        added=added,
    )


def _require_columns_in(match: Match, table: ImportTable) -> None:
    """Refuse scores for a block or turn that the match lacks, because they would be lost.

    An extra column that is empty does no harm.
    """
    for field, count in ((Field.BLOCK, len(match.blocks)), (Field.TURN, match.turns)):
        for n, title in table.filled(field).items():
            if not 1 <= n <= count:
                raise Refusal(_("This match has no “{column}”.", column=title))


def _player(number: str, name: str, entrants: Directory, registry: Directory) -> Player:
    """Find a row's player by number, or else by name, preferring the match's entrants."""
    if not number:
        if not name:
            raise Refusal(_("It has scores, but no number or name."))
        if not registry.named(name) and (doubt := doubt_about(name)):
            raise Refusal(doubt)
        return (entrants if entrants.named(name) else registry).one_named(name)
    present = entrants.numbered(number) and not registry.exactly(number)
    return (entrants if present else registry).one_numbered(number)
