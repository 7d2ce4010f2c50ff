"""A list of scores: for each player and block, what one kind of paper says."""

from collections.abc import Sequence
from dataclasses import dataclass

from tourney.domain.directory import Directory
from tourney.domain.match import Block, Match
from tourney.domain.players import Player, parse_number
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Jotting, parse_subtotal, parse_turn
from tourney.domain.text import fold
from tourney.exchange.headers import Field
from tourney.exchange.tables import NAME_FIELDS, Line, Shape, Table, read_table
from tourney.exchange.upload import Upload
from tourney.language import _
from tourney.refusal import Refusal


@dataclass(frozen=True)
class ScoreList:
    jottings: list[tuple[Player, Block, Jotting]]
    ignored_columns: list[str]


def read_score_list(upload: Upload, record: MatchRecord, registry: Sequence[Player]) -> ScoreList:
    advice = _(
        "No header row was found. The list needs a column “number” or “name”, "
        "and columns such as “block 1” or “turn 1”."
    )
    who, what = (Field.NUMBER, *NAME_FIELDS), (Field.BLOCK, Field.TURN)
    table = read_table(upload, Shape(uses=who + what, needs=(who, what), advice=advice))
    _require_columns_in(record.match, table)

    directories = Directory(record.entrants), Directory(registry)
    jottings, rows = [], dict[str, int]()
    for line in table.lines:
        found = {block: _jotting(table, line, block) for block in record.match.blocks}
        if not any(found.values()):
            continue
        with table.checking(line.number):
            player = _player(table, line, *directories)
            record.place(player)
            if (first := rows.setdefault(player.id, line.number)) != line.number:
                raise Refusal(_("{player} is in row {row} too.", player=player.name, row=first))
            jottings += [(player, block, jotting) for block, jotting in found.items() if jotting]
    table.refuse_if_faulty()
    return ScoreList(jottings, table.ignored)


def _require_columns_in(match: Match, table: Table) -> None:
    """An empty column too many does no harm; one with scores would lose them."""
    counts = {Field.BLOCK: len(match.blocks), Field.TURN: match.turns}
    causes = [
        _("This match has no “{column}”.", column=title)
        for (field, n), title in table.titles.items()
        if field in counts
        and not 1 <= n <= counts[field]
        and any(line.cells.get((field, n), "").strip() for line in table.lines)
    ]
    if causes:
        raise table.upload.refusal(*causes)


def _jotting(table: Table, line: Line, block: Block) -> Jotting:
    return Jotting.of(
        table.read(line, Field.BLOCK, parse_subtotal, block.number),
        tuple(table.read(line, Field.TURN, parse_turn, turn) for turn in block.turns),
    )


def _player(table: Table, line: Line, entrants: Directory, registry: Directory) -> Player:
    number = table.read(line, Field.NUMBER, parse_number)
    name = " ".join(table.name_in(line)).strip()
    if not number:
        if not name:
            raise Refusal(_("It has scores, but no number or name."))
        return (entrants if entrants.named(name) else registry).one_named(name)
    present = entrants.numbered(number) and not registry.exactly(number)
    player = (entrants if present else registry).one_numbered(number)
    # A column of row numbers called "Nr" must not hand the scores to other people.
    if name and not any(fold(word) in fold(player.name) for word in name.split() if len(word) > 1):
        raise Refusal(
            _(
                "Number {number} belongs to {player}, not to {name}.",
                number=number,
                player=player.name,
                name=name,
            )
        )
    return player
