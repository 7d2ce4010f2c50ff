"""A member list, and which of its rows are players whom the registry already has."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tourney.domain.directory import Directory, name_key
from tourney.domain.players import Player, parse_number, parse_strength
from tourney.domain.text import fold, parse_text
from tourney.exchange.headers import Field
from tourney.exchange.tables import NAME_FIELDS, Line, Shape, Table, read_table
from tourney.exchange.upload import Upload
from tourney.language import _, enumeration
from tourney.refusal import Refusal

_DETAILS: dict[Field, Callable[[str], Any]] = {
    Field.CLUB: parse_text,
    Field.CATEGORY: parse_text,
    Field.STRENGTH: parse_strength,
}


@dataclass(frozen=True)
class PlayerList:
    """New players have no id yet, and no number unless the file gave one."""

    new: list[Player]
    known: list[tuple[Player, Player]]  # as registered, and as the file would have them
    ignored_columns: list[str]


def read_player_list(upload: Upload, registry: Sequence[Player]) -> PlayerList:
    advice = _(
        "No header row was found. The list needs a column “name”, or “first name” and "
        "“last name”; “number”, “club”, “category” and “strength” are optional."
    )
    shape = Shape(
        uses=(Field.NUMBER, *NAME_FIELDS, *_DETAILS),
        needs=((Field.NAME, Field.FIRST_NAME, Field.LAST_NAME),),
        advice=advice,
    )
    table = read_table(upload, shape)
    rows = _rows(table)
    known = _recognise(rows, registry, table)
    table.refuse_if_faulty()
    return PlayerList(
        new=[listed for row, listed in rows.items() if row not in known],
        known=[(player, _updated(player, rows[row], table)) for row, player in known.items()],
        ignored_columns=table.ignored,
    )


def _rows(table: Table) -> dict[int, Player]:
    rows: dict[int, Player] = {}
    numbered: dict[str, int] = {}
    for line in table.lines:
        with table.checking(line.number):
            if listed := _player(table, line):
                first = numbered.setdefault(listed.number, line.number)
                if listed.number and first != line.number:
                    raise Refusal(
                        _("Number {number} is in row {row} too.", number=listed.number, row=first)
                    )
                rows[line.number] = listed
    return rows


def _player(table: Table, line: Line) -> Player | None:
    number, name = table.read(line, Field.NUMBER, parse_number), table.name_in(line)
    details = {f.value: table.read(line, f, parse) for f, parse in _DETAILS.items()}
    return None if table.is_faulty(line) else Player("", number, *name, **details)


def _recognise(
    rows: dict[int, Player], registry: Sequence[Player], table: Table
) -> dict[int, Player]:
    """By number; failing that by name and club, where that leaves no doubt."""
    directory = Directory(registry)
    known = {row: p for row, listed in rows.items() if (p := directory.exactly(listed.number))}
    claimed = {player.id for player in known.values()}

    def identity(player: Player) -> tuple[str, str]:
        return name_key(player.name), fold(player.club) if table.has(Field.CLUB) else ""

    namesakes = defaultdict(list)
    for row, listed in rows.items():
        if row in known:
            continue
        # A spreadsheet drops leading zeros; the name shows that 42 is still 0042.
        twins = directory.numbered(listed.number) if listed.number else []
        twins = [p for p in twins if p.id not in claimed and p in directory.named(listed.name)]
        if len(twins) == 1:
            known[row] = twins[0]
            claimed.add(twins[0].id)
        else:
            namesakes[identity(listed)].append(row)

    for wanted, group in namesakes.items():
        numbered = all(rows[row].number for row in group)
        candidates = [
            player
            for player in directory.named(rows[group[0]].name)
            if player.id not in claimed
            and identity(player) == wanted
            and (not numbered or (player.has_temporary_number and not player.guest))
        ]
        with table.checking(group[0]):
            known |= _pair_off({row: rows[row] for row in group}, candidates, table)
    return known


def _pair_off(rows: dict[int, Player], candidates: list[Player], table: Table) -> dict[int, Player]:
    """Match rows of one name and club to the registered players of that name and club."""
    paired = {}
    for row, listed in rows.items():
        unchanged = (p for p in candidates if _updated(p, listed, table) == p)
        if player := next(unchanged, None):
            paired[row] = player
            candidates.remove(player)
    rest = [row for row in rows if row not in paired]
    if len(rest) == len(candidates) == 1:
        if not rows[rest[0]].number or candidates[0].has_temporary_number:
            paired[rest[0]] = candidates[0]
    elif rest and candidates:
        raise Refusal(
            _(
                "It is not clear which row is {players}. Give the same number in the list and "
                "in the registry.",
                players=enumeration(player.full_label for player in candidates),
            )
        )
    return paired


def _updated(player: Player, listed: Player, table: Table) -> Player:
    """An empty cell is unknown, so it wipes nothing."""
    given = {f.value: getattr(listed, f.value) for f in _DETAILS if table.has(f)}
    changes = {name: value for name, value in given.items() if value not in (None, "")}
    if listed.name != player.name or table.has(Field.FIRST_NAME):
        changes |= {"first_name": listed.first_name, "last_name": listed.last_name}
    if listed.number and player.has_temporary_number:
        changes["number"] = listed.number
    return replace(player, **changes)
