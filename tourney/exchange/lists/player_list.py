"""Reading a member list, and finding its players in the registry."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tourney.domain.players.directory import Directory, Spelling
from tourney.domain.players.likeness import is_abbreviation
from tourney.domain.players.names import name_key, odd_signs, words_key
from tourney.domain.players.player import Player, parse_number, parse_strength, parse_tags
from tourney.domain.text import clean, fold, is_id, parse_text
from tourney.exchange.tables.shapes import Shape
from tourney.exchange.tables.table import ImportTable, Line
from tourney.exchange.tables.titles import NAME_FIELDS, Field
from tourney.language import N_, _, enumeration
from tourney.refusal import Refusal

_DETAILS: dict[Field, Callable[[str], Any]] = {
    Field.CLUB: parse_text,
    Field.TEAM: parse_text,
    Field.CATEGORY: parse_text,
    Field.STRENGTH: parse_strength,
    Field.TAGS: parse_tags,
}

PLAYER_LIST = Shape(
    "players",
    uses=(Field.NUMBER, *NAME_FIELDS, *_DETAILS, Field.ID),
    needs=((Field.NAME, Field.FIRST_NAME, Field.LAST_NAME),),
    advice=N_(
        "The list needs a column “name”, or “first name” and "
        "“last name”; “number”, “club”, “category”, “strength” and “tags” are optional."
    ),
)


def listed_players(
    table: ImportTable, unnamed: Callable[[str], Player] | None = None
) -> dict[int, Player]:
    """Return the players in a table, keyed by row number.

    They have no id or number unless the file gives one. `unnamed` looks up the player for a row
    that has a number but no name.
    """
    rows: dict[int, Player] = {}
    first_rows: dict[str, int] = {}
    for line in table.lines:
        with table.checking(line.number):
            if listed := _player(table, line, unnamed):
                for identifier in filter(None, (listed.number, listed.id)):
                    if (first := first_rows.setdefault(identifier, line.number)) != line.number:
                        raise Refusal(
                            _("Number {number} is in row {row} too.", number=identifier, row=first)
                        )
                rows[line.number] = listed
    return rows


def registered(
    rows: Mapping[int, Player],
    table: ImportTable,
    registry: Sequence[Player],
    aliases: Mapping[str, str],
    spellings: Sequence[Spelling],
) -> dict[int, Player]:
    """Return the registered player for each row that has one: by id, number, or name and club.

    An id or a member number matches whatever the name. The caller asks if the name does not fit.
    """
    directory, by_id = Directory(registry, spellings), {player.id: player for player in registry}
    known = _Claims()
    for row, listed in rows.items():
        known.claim(row, by_id.get(aliases.get(listed.id, listed.id)))
    for row, listed in rows.items():
        if listed.has_member_number:
            holder = directory.exactly(listed.number)
            if not (holder and directory.fits(holder, listed.name, listed.club)):
                known.claim(row, directory.recalled(listed))
            known.claim(row, holder)
    # Some numbers match only together with the name: 42 for 0042, because a spreadsheet drops
    # leading zeros, and a temporary number, because every laptop has a T1.
    for row, listed in rows.items():
        holders = directory.numbered(listed.number) if listed.number else []
        same_name = [player for player in holders if player in directory.named(listed.name)]
        known.claim(row, same_name[0] if len(same_name) == 1 else None)

    def identity(player: Player) -> tuple[str, str]:
        return name_key(player.name), fold(player.club) if table.has(Field.CLUB) else ""

    namesakes = defaultdict(list)
    for row in (row for row in rows if row not in known):
        namesakes[identity(rows[row])].append(row)
    for wanted, group in namesakes.items():
        numbered = all(rows[row].has_member_number for row in group)
        candidates = [
            player
            for player in directory.named(rows[group[0]].name)
            if player.id not in known.taken
            and identity(player)[1] == wanted[1]
            # A name alone does not show that a member is the guest who once walked in.
            and not (numbered and (player.has_member_number or (player.guest and not wanted[1])))
        ]
        with table.checking(group[0]):
            known.update(_pair_off({row: rows[row] for row in group}, candidates, table))
    return known


def updated(player: Player, listed: Player, table: ImportTable) -> Player:
    """Return a registered player with the details from a row.

    An empty cell means unknown, so it wipes nothing. Neither does a text with odd signs, which may
    be garbled. A forgotten player stays forgotten.
    """
    if player.is_anonymous:
        return player
    given = {field.value: getattr(listed, field.value) for field in _DETAILS if table.has(field)}
    changes = {name: value for name, value in given.items() if value not in (None, "", ())}
    for name in ("club", "team", "category"):
        if getattr(player, name) and odd_signs(getattr(listed, name), is_a_person=False):
            del changes[name]
    # The same words in another order are no new name, unless the list shows which order is right.
    is_order_known = table.header.surname_first is not None
    is_reordered = name_key(listed.name) != name_key(player.name) and words_key(
        listed.name
    ) == words_key(player.name)
    is_respelt = listed.name != player.name and (is_order_known or not is_reordered)
    is_respelt = is_respelt or table.has(Field.FIRST_NAME)
    if is_respelt and not (is_abbreviation(listed.name, player.name) or odd_signs(listed.name)):
        changes |= {"first_name": listed.first_name, "last_name": listed.last_name}
    if listed.has_member_number and (listed.id or not player.has_member_number):
        changes["number"] = listed.number
    if listed.has_member_number or not listed.number:  # Our own list shows its guests with a T.
        changes["guest"] = False
    return replace(player, **changes)


class _Claims(dict[int, Player]):
    """The player matched to each row. A row has at most one player, and a player one row."""

    def __init__(self) -> None:
        self.taken: set[str] = set()

    def claim(self, row: int, player: Player | None) -> None:
        if player and row not in self and player.id not in self.taken:
            self[row] = player
            self.taken.add(player.id)


def _player(
    table: ImportTable, line: Line, unnamed: Callable[[str], Player] | None
) -> Player | None:
    number, name = table.read(line, Field.NUMBER, parse_number), table.name_in(line)
    details = {field.value: table.read(line, field, parse) for field, parse in _DETAILS.items()}
    given_id = table.read(line, Field.ID, _parse_id)
    if line.number in table.faults:
        return None
    if unnamed and number and not any(name):
        player = unnamed(number)
        number, name = player.number, (player.first_name, player.last_name)
    return Player(given_id, number, *name, **details)


def _parse_id(text: str) -> str:
    if (text := clean(text)) and not is_id(text):
        raise Refusal(
            _("“{value}” is not an id that Tourney gave. Leave it empty.", value=text[:40])
        )
    return text


def _pair_off(
    rows: dict[int, Player], candidates: list[Player], table: ImportTable
) -> dict[int, Player]:
    """Match rows of one name and club to the registered players of that name and club."""
    paired = {}
    for row, listed in rows.items():
        unchanged = (
            player
            for player in candidates
            if updated(player, listed, table) == player and not listed.has_member_number
        )
        if player := next(unchanged, None):
            paired[row] = player
            candidates.remove(player)
    rest = [row for row in rows if row not in paired]
    if len(rest) == len(candidates) == 1:
        if not (rows[rest[0]].has_member_number and candidates[0].has_member_number):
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
