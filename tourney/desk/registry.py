"""Keeping the registry of players."""

from collections.abc import Iterable
from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.answers import Receipt, require_fresh
from tourney.desk.printing.output import unprintable
from tourney.desk.workspace import Desk, Sitting
from tourney.domain.directory import Directory, Spelling
from tourney.domain.likeness import is_same_person, likeness
from tourney.domain.match import Match
from tourney.domain.players import MOST_PLAYERS, Player, alphabetical, temporary_numbers
from tourney.domain.text import clean
from tourney.language import _, enumeration
from tourney.refusal import Confirmation, Refusal
from tourney.store import matches, players


def everyone(desk: Desk) -> list[Player]:
    with desk.reading() as sitting:
        return alphabetical(players.load(sitting.db), sitting.preferences.name_order)


def spellings(desk: Desk) -> list[Spelling]:
    with desk.reading() as sitting:
        return players.load_spellings(sitting.db)


def size(desk: Desk) -> int:
    with desk.reading() as sitting:
        return players.count(sitting.db)


def find(desk: Desk, player_id: str) -> Player:
    with desk.reading() as sitting:
        return sitting.player(player_id)


def ids_of(desk: Desk, numbers: Iterable[str]) -> list[str]:
    directory = Directory(everyone(desk))
    return [directory.one_numbered(clean(number)).id for number in numbers]


def matches_under_way(desk: Desk, player_id: str) -> list[Match]:
    """The player's open matches that have scores."""
    with desk.reading() as sitting:
        return _under_way(sitting, player_id)


def save_player(
    desk: Desk,
    player: Player,
    seen: str | None = None,
    in_matches_under_way: bool = False,
    is_sure: bool = True,
) -> Receipt:
    """Add or edit. A new player's form carries the id, so that sending it twice adds one."""
    with desk.writing() as sitting:
        _note_new_name(sitting, player, is_sure)
        player, warnings = register(sitting, player, seen)
        if in_matches_under_way:
            matches.refresh_entrants(sitting.db, _under_way(sitting, player.id), [player])
    return Receipt(_("Saved: {player}.", player=player.full_label), warnings=warnings)


def register(sitting: Sitting, player: Player, seen: str | None = None) -> tuple[Player, list[str]]:
    """The player as stored, and what to warn of."""
    stored = players.find(sitting.db, player.id)
    others = [other for other in players.load(sitting.db) if other.id != player.id]
    if not player.number:
        kept = stored.number if stored and not stored.has_member_number else None
        player = replace(player, number=kept or next(temporary_numbers(p.number for p in others)))
    if stored and stored != player:
        require_fresh(seen, stored, [phrases.player(stored)])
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
    matches.refresh_entrants(sitting.db, unplayed_matches(sitting), [player])
    warnings = print_warnings([player])
    if not stored and (alike := [p for p in others if likeness(p.name, player.name)]):
        labels = enumeration(other.full_label for other in alike[:6])
        warnings.append(_("The registry also has {players}. They stay apart.", players=labels))
    return player, warnings


def unplayed_matches(sitting: Sitting) -> list[Match]:
    """Only these follow the registry. Once there are scores, a transfer rewrites nothing."""
    played = matches.scored_ids(sitting.db) | matches.closed_ids(sitting.db)
    return [match for match in matches.load(sitting.db) if match.id not in played]


def require_room(count: int) -> None:
    if count > MOST_PLAYERS:
        raise Refusal(_("The registry holds at most {limit} players.", limit=MOST_PLAYERS))


def print_warnings(saved: Iterable[Player]) -> list[str]:
    return [
        _("{player}: {letters} cannot be printed in a PDF.", player=p.full_label, letters=letters)
        for p in saved
        if (letters := unprintable(p.name + p.club + p.category))
    ]


def _note_new_name(sitting: Sitting, player: Player, is_sure: bool) -> None:
    """Typing another person's name over a player would hand that person the results."""
    stored = players.find(sitting.db, player.id)
    if not stored or is_same_person(stored.name, player.name):
        return
    if not matches.played_by(sitting.db, player.id):
        return
    if not is_sure:
        question = _(
            "Not saved yet. Is {new} the same person as {old}? All results would go along. "
            "For someone else, add a new player.",
            new=player.name,
            old=stored.name,
        )
        raise Confirmation(question, _("Yes, the same person"))
    if not stored.is_anonymous:
        players.save_spellings(sitting.db, [Spelling.of(stored, stored)])


def _under_way(sitting: Sitting, player_id: str) -> list[Match]:
    under_way = matches.scored_ids(sitting.db) - matches.closed_ids(sitting.db)
    return [match for match in matches.played_by(sitting.db, player_id) if match.id in under_way]
