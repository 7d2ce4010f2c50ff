"""Which players of a match from elsewhere the registry has: by id, then by member number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tourney.domain.directory import Directory
from tourney.domain.players import Player
from tourney.domain.text import fold


@dataclass(frozen=True)
class Doubt:
    """A listed player may be one of the candidates. `holder` has their number here."""

    listed: Player
    candidates: tuple[Player, ...]
    holder: Player | None

    @property
    def has_own_number(self) -> bool:
        """Whether member numbers tell them apart, so that taking them as new is no guess."""
        numbered = (player.has_member_number for player in (self.listed, *self.candidates))
        return self.holder is None and all(numbered)


@dataclass
class Recognition:
    known: dict[str, Player] = field(default_factory=dict)  # by the id in the list
    new: list[Player] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def recognise(
    listed: Sequence[Player],
    registry: Sequence[Player],
    aliases: Mapping[str, str],
    by_name: bool = False,
) -> Recognition:
    """`by_name` is for a club's own lists, in which a name that only one player has suffices."""
    by_id, directory = {player.id: player for player in registry}, Directory(registry)
    found = Recognition()
    for player in listed:
        if ours := by_id.get(aliases.get(player.id, player.id)):
            found.known[player.id] = ours
    claimed = {player.id for player in found.known.values()}

    in_list = Directory(listed)
    for player in listed:
        if player.id in found.known:
            continue
        unique = by_name and len(in_list.named(player.name)) == 1
        certain = _by_number(player, directory) or (unique and _by_name(player, directory))
        if certain and certain.id not in claimed:
            found.known[player.id] = certain
            claimed.add(certain.id)

    for player in (player for player in listed if player.id not in found.known):
        holder = directory.exactly(player.number) if player.has_member_number else None
        namesakes = [] if player.is_anonymous else directory.named(player.name)
        alike = dict.fromkeys(filter(None, (holder, *namesakes)))
        candidates = tuple(ours for ours in alike if ours.id not in claimed)
        if candidates or holder:
            found.doubts.append(Doubt(player, candidates, holder))
        else:
            found.new.append(player)
    return found


def _by_number(listed: Player, directory: Directory) -> Player | None:
    holders = [
        holder
        for holder in (directory.numbered(listed.number) if listed.number else [])
        if holder in directory.named(listed.name)
        # Every laptop hands out the same temporary numbers, so those need the club to agree too.
        and (listed.has_member_number or (listed.club and holder.club == listed.club))
    ]
    return holders[0] if len(holders) == 1 else None


def _by_name(listed: Player, directory: Directory) -> Player | None:
    namesakes = directory.named(listed.name)
    if len(namesakes) != 1 or listed.has_member_number:
        return None
    clubs = {fold(player.club) for player in (listed, *namesakes) if player.club}
    return namesakes[0] if len(clubs) < 2 else None
