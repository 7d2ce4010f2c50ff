"""Two entries in the registry that may be one person. This only suggests; people decide."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from tourney.domain.players.likeness import Likeness, likeness, parts_of, sound_of
from tourney.domain.players.names import name_key, words_key
from tourney.domain.players.player import Player, bare
from tourney.domain.text import fold

_LARGEST_GROUP = 30  # in a larger group of look-alikes, no pair is likely


@dataclass(frozen=True)
class Lookalikes:
    one: Player
    other: Player
    likeness: Likeness


def likely_duplicates(players: Sequence[Player]) -> list[Lookalikes]:
    """The closest likeness first. Only players who share a key are compared, so this scales."""
    named = [player for player in players if not player.is_anonymous]
    groups = defaultdict(list)
    for at, player in enumerate(named):
        for key in set(_keys(player)):
            groups[key].append(at)
    small = (group for group in groups.values() if len(group) <= _LARGEST_GROUP)
    pairs = sorted({pair for group in small for pair in combinations(group, 2)})
    found = (
        Lookalikes(named[one], named[other], alike)
        for one, other in pairs
        if (alike := _likeness_of(named[one], named[other]))
    )
    return sorted(found, key=lambda pair: list(Likeness).index(pair.likeness))


def lookalikes_of(newcomers: Sequence[Player], registry: Sequence[Player]) -> list[Lookalikes]:
    """The pairs whose `other` is a newcomer.

    Within one list, two member numbers are two people, unless name and club are both the same.
    """
    new = {player.id for player in newcomers}

    def are_two(pair: Lookalikes) -> bool:
        is_twice = pair.likeness is Likeness.NAME and pair.one.club == pair.other.club
        numbered = pair.one.has_member_number and pair.other.has_member_number
        return pair.one.id in new and numbered and not is_twice

    pairs = likely_duplicates([*registry, *newcomers] if new else [])
    return [pair for pair in pairs if pair.other.id in new and not are_two(pair)]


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


def _likeness_of(one: Player, other: Player) -> Likeness | None:
    """Members of different clubs are suspected only for the same name or number."""
    alike = likeness(one.name, other.name)
    if alike is Likeness.NAME:
        return alike
    if one.number and bare(one.number) == bare(other.number):
        return Likeness.NUMBER
    both_members = one.has_member_number and other.has_member_number
    return None if both_members and fold(one.club) != fold(other.club) else alike


def _keys(player: Player) -> Iterator[str]:
    """Two players who are alike have at least one of these in common."""
    yield from (name_key(player.name), words_key(player.name), f"#{bare(player.number)}")
    parts = parts_of(player.name)[:6]
    for at, part in enumerate(parts):
        rest = " ".join(sorted(parts[:at] + parts[at + 1 :]))
        yield f"{rest}: {part[:1]}."
        for form in {part[:30], sound_of(part)[:30]}:
            # Two spellings that are one slip apart are equal once each has lost a letter or none.
            yield from (f"{rest}: {form[:n]}{form[n + 1 :]}" for n in range(len(form) + 1))
    yield from (" ".join(sorted(two)) for two in combinations(parts, 2))
