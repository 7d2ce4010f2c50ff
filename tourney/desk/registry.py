"""Keeping the registry of players."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.answers import Receipt, require_fresh
from tourney.desk.printing.output import unprintable
from tourney.desk.workspace import Desk, Sitting, new_id
from tourney.domain.directory import Directory
from tourney.domain.players import MOST_PLAYERS, Player, alphabetical, temporary_numbers
from tourney.domain.text import clean
from tourney.exchange.player_list import read_player_list
from tourney.exchange.upload import Upload
from tourney.language import _, enumeration, numeral
from tourney.refusal import Refusal
from tourney.store import matches, players


def everyone(desk: Desk) -> list[Player]:
    with desk.reading() as sitting:
        return alphabetical(players.load(sitting.db), sitting.preferences.name_order)


def size(desk: Desk) -> int:
    with desk.reading() as sitting:
        return players.count(sitting.db)


def find(desk: Desk, player_id: str) -> Player:
    with desk.reading() as sitting:
        return sitting.player(player_id)


def ids_of(desk: Desk, numbers: Iterable[str]) -> list[str]:
    directory = Directory(everyone(desk))
    return [directory.one_numbered(clean(number)).id for number in numbers]


def save_player(desk: Desk, player: Player, seen: str | None = None) -> Receipt:
    """Add or edit. A new player's form carries the id, so that sending it twice adds one."""
    with desk.writing() as sitting:
        player, warnings = register(sitting, player, seen)
    return Receipt(_("Saved: {player}.", player=player.full_label), warnings=warnings)


def register(sitting: Sitting, player: Player, seen: str | None = None) -> tuple[Player, list[str]]:
    """The player as stored, and what to warn of."""
    stored = players.find(sitting.db, player.id)
    others = [other for other in players.load(sitting.db) if other.id != player.id]
    if not player.number:
        kept = stored.number if stored and stored.has_temporary_number else None
        player = replace(player, number=kept or next(temporary_numbers(p.number for p in others)))
    if stored and stored != player:
        require_fresh(seen, stored, [_described(stored)])
    directory = Directory(others)
    if holder := directory.exactly(player.number):
        raise Refusal(
            _(
                "Number {number} already belongs to {player}.",
                number=holder.number,
                player=holder.name,
            )
        )
    require_room(len(others) + 1)
    players.save(sitting.db, [player])
    matches.refresh_entrants(sitting.db, [player])
    warnings = _print_warnings([player])
    if not stored and (namesakes := directory.named(player.name)):
        labels = enumeration(namesake.full_label for namesake in namesakes)
        warnings.append(_("The registry also has {players}. They stay apart.", players=labels))
    return player, warnings


def import_players(desk: Desk, upload: Upload, dry_run: bool = False) -> Receipt:
    with desk.writing() as sitting:
        registry = players.load(sitting.db)
        listed = read_player_list(upload, registry)
        require_room(len(registry) + len(listed.new))
        changes = [(old, new) for old, new in listed.known if old != new]
        changed = [new for _old, new in changes]
        numbers = temporary_numbers(p.number for p in (*registry, *changed, *listed.new))
        new = [replace(p, id=new_id(), number=p.number or next(numbers)) for p in listed.new]
        if not dry_run:
            players.save(sitting.db, changed + new)
            matches.refresh_entrants(sitting.db, changed)

    summary = _(
        "Players: {new} new, {changed} changed, {same} unchanged.",
        new=len(new),
        changed=len(changed),
        same=len(listed.known) - len(changed),
    )
    details = [f"{_described(old)} → {_described(now)}" for old, now in changes]
    if not all(player.number for player in listed.new):
        details.append(_("Players without a number get a temporary one that starts with T."))
    if dry_run:
        summary += " " + _("This was a trial: nothing was stored.")
    return Receipt(
        summary, details + ignored(listed.ignored_columns), _print_warnings(changed + new)
    )


def ignored(columns: Sequence[str]) -> list[str]:
    return [_("Columns ignored: {columns}.", columns=enumeration(columns))] if columns else []


def require_room(count: int) -> None:
    if count > MOST_PLAYERS:
        raise Refusal(_("The registry holds at most {limit} players.", limit=MOST_PLAYERS))


def _described(player: Player) -> str:
    parts = (
        player.number,
        player.filed_name,
        player.club,
        player.category,
        numeral(player.strength),
    )
    return " · ".join(filter(None, (*parts, phrases.membership(player))))


def _print_warnings(saved: Iterable[Player]) -> list[str]:
    return [
        _("{player}: {letters} cannot be printed in a PDF.", player=p.full_label, letters=letters)
        for p in saved
        if (letters := unprintable(p.name + p.club + p.category))
    ]
