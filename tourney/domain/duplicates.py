"""Two entries in the registry that may be one person. This only suggests; people decide."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

from tourney.domain.directory import name_key, words_key
from tourney.domain.mates import Pair, pair
from tourney.domain.players import Player, bare
from tourney.domain.text import fold

_SHORTEST_TO_MISSPELL = 7
_LARGEST_GROUP = 30  # in a larger group of look-alikes, no pair is likely


class Likeness(StrEnum):
    NAME = "name"  # but for accents, case, spaces or the order of the words
    NUMBER = "number"  # but for leading zeros
    SPELLING = "spelling"  # but for a letter
    INITIAL = "initial"  # A. Peeters and An Peeters


@dataclass(frozen=True)
class Lookalikes:
    one: Player
    other: Player
    likeness: Likeness


def likely_duplicates(players: Sequence[Player]) -> list[Lookalikes]:
    """The closest likeness first. Only players who share a key are compared, so this scales."""
    named = [player for player in players if not player.is_anonymous]
    found: dict[Pair, Lookalikes] = {}
    for likeness, keys in _KEYS.items():
        for one, other in _sharing_a_key(named, keys):
            if _is_likely(one, other, likeness):
                found.setdefault(pair(one.id, other.id), Lookalikes(one, other, likeness))
    return list(found.values())


def merged(kept: Player, dropped: Player) -> Player:
    """The details of the one that is kept, with its blanks filled from the other."""
    takes_number = dropped.has_member_number and not kept.has_member_number
    return replace(
        kept,
        number=dropped.number if takes_number else kept.number,
        club=kept.club or dropped.club,
        category=kept.category or dropped.category,
        strength=dropped.strength if kept.strength is None else kept.strength,
        guest=kept.guest and dropped.guest,
        retired=kept.retired and dropped.retired,
    )


def _sharing_a_key(
    players: Sequence[Player], keys: Callable[[Player], Iterable[str]]
) -> Iterator[tuple[Player, Player]]:
    groups = defaultdict(list)
    for player in players:
        for key in dict.fromkeys(keys(player)):
            groups[key].append(player)
    for group in groups.values():
        if len(group) <= _LARGEST_GROUP:
            yield from combinations(group, 2)


def _is_likely(one: Player, other: Player, likeness: Likeness) -> bool:
    if likeness in (Likeness.NAME, Likeness.NUMBER):
        return True
    if likeness is Likeness.INITIAL and all(len(fold(p.first_name)) > 1 for p in (one, other)):
        return False
    both_members = one.has_member_number and other.has_member_number
    return not both_members or fold(one.club) == fold(other.club)


def _word_orders(player: Player) -> list[str]:
    return [name_key(player.name), words_key(player.name)]


def _misspellings(player: Player) -> list[str]:
    """The name, and the name less each letter: two names one slip apart share one of these."""
    name = fold(player.name)
    if len(name) < _SHORTEST_TO_MISSPELL or re.search("[0-9]", name):
        return []
    return [name[:at] + name[at + 1 :] for at in range(len(name) + 1)]


_KEYS: dict[Likeness, Callable[[Player], Iterable[str]]] = {
    Likeness.NAME: _word_orders,
    Likeness.NUMBER: lambda player: [bare(player.number)],
    Likeness.SPELLING: _misspellings,
    Likeness.INITIAL: lambda player: [f"{fold(player.first_name)[:1]} {fold(player.last_name)}"],
}
