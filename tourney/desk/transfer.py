"""Sending a whole match to another Tourney, and taking one in."""

from collections.abc import Sequence
from dataclasses import replace

from tourney.desk.answers import Receipt
from tourney.desk.matches import free_slug
from tourney.desk.registry import require_room
from tourney.desk.workspace import Desk, Sitting
from tourney.domain.directory import Directory, name_key
from tourney.domain.players import Player, temporary_numbers
from tourney.domain.record import JOURNALS, MatchRecord
from tourney.exchange.match_file import read_match_file, with_player_ids, write_match_file
from tourney.exchange.upload import Upload
from tourney.language import _
from tourney.resources import resource_folder
from tourney.store import journals, matches, players


def export_match(desk: Desk, slug: str) -> bytes:
    with desk.reading() as sitting:
        return write_match_file(sitting.record(slug))


def import_match(desk: Desk, upload: Upload) -> Receipt:
    """A file may only continue the match as it is known here; it never takes anything back."""
    incoming = read_match_file(upload)
    with desk.writing() as sitting:
        ids, newcomers = _recognise(incoming.players, players.load(sitting.db), upload)
        if ids:
            incoming = with_player_ids(incoming, ids)
        known = _known_version(sitting, incoming)
        slug = known.match.slug if known else _slug_here(sitting, incoming)
        incoming = replace(incoming, match=replace(incoming.match, slug=slug))
        if known and _continues(known, incoming):
            return Receipt(_("“{match}” is here already, in this or a later state.", match=slug))
        if known and not _continues(incoming, known):
            cause = _(
                "“{match}” was changed both here and in the file. Neither continues the other.",
                match=slug,
            )
            raise upload.refusal(cause)

        require_room(players.count(sitting.db) + len(newcomers))
        players.save(sitting.db, newcomers)
        matches.save(sitting.db, incoming.match)
        matches.save_entrants(sitting.db, incoming.match, incoming.players)
        for name in JOURNALS:
            stored = len(getattr(known, name)) if known else 0
            journals.append(sitting.db, incoming.match, getattr(incoming, name)[stored:])
    if known:
        return Receipt(_("“{match}” is brought up to date.", match=slug))
    return Receipt(_("The match is imported as “{match}”.", match=slug))


def import_samples(desk: Desk) -> None:
    for path in sorted(resource_folder("sample_events").glob("*.json"), reverse=True):
        import_match(desk, Upload.from_path(path))


def _known_version(sitting: Sitting, incoming: MatchRecord) -> MatchRecord | None:
    match = next((m for m in matches.load(sitting.db) if m.id == incoming.match.id), None)
    return sitting.record(match.slug) if match else None


def _slug_here(sitting: Sitting, incoming: MatchRecord) -> str:
    return free_slug(incoming.match.slug, {match.slug for match in matches.load(sitting.db)})


def _continues(later: MatchRecord, earlier: MatchRecord) -> bool:
    settings = later.match == earlier.match or later.match.revision > earlier.match.revision
    return settings and all(
        getattr(later, name)[: len(getattr(earlier, name))] == getattr(earlier, name)
        for name in JOURNALS
    )


def _recognise(
    listed: Sequence[Player], registry: Sequence[Player], upload: Upload
) -> tuple[dict[str, str], list[Player]]:
    """Our ids for players whom we know under another, and the players who are new to us."""
    ours, in_file = {player.id for player in registry}, {player.id for player in listed}
    directory = Directory(registry)
    spare_numbers = temporary_numbers(player.number for player in (*registry, *listed))
    ids, newcomers, clashes = {}, [], []
    for player in (player for player in listed if player.id not in ours):
        holder = directory.exactly(player.number)
        if holder is None:
            newcomers.append(player)
        elif holder.id not in in_file and _is_same_person(holder, player):
            ids[player.id] = holder.id
        elif player.has_temporary_number:
            newcomers.append(replace(player, number=next(spare_numbers)))
        else:
            clashes.append(
                _(
                    "Number {number} is {theirs} in the file, and {ours} here. "
                    "Correct one of the two registries.",
                    number=player.number,
                    theirs=player.name,
                    ours=holder.name,
                )
            )
    if clashes:
        raise upload.refusal(*clashes)
    return ids, newcomers


def _is_same_person(ours: Player, theirs: Player) -> bool:
    # Every laptop hands out the same temporary numbers, so those need the club to agree too.
    same_club = ours.club == theirs.club or not ours.has_temporary_number
    return same_club and name_key(ours.name) == name_key(theirs.name)
