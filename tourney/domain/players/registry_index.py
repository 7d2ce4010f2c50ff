"""The registry, indexed once for all the lists whose players are looked up in it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tourney.domain.players.directory import Directory, Spelling
from tourney.domain.players.duplicates import keys_of
from tourney.domain.players.player import Player


class RegistryIndex:
    """The registry's players by id, by what a list says of them, and by whom they may look like."""

    def __init__(self, players: Sequence[Player], spellings: Iterable[Spelling]) -> None:
        self.players = list(players)
        self.directory = Directory(players, spellings)
        self._positions_by_key: dict[str, list[int]] = defaultdict(list)
        self._keyed = 0  # The players before this position have their keys in the index.

    def add(self, newcomer: Player) -> None:
        self.players.append(newcomer)
        self.directory.add(newcomer)

    def near(self, strangers: Sequence[Player]) -> list[Player]:
        """Return, in the registry's order, all who share a key with one of these strangers.

        Nobody else can look like them. Keys are slow to make, so they wait for the first stranger.
        """
        if not strangers:
            return []
        for position in range(self._keyed, len(self.players)):
            for key in set(keys_of(self.players[position])):
                self._positions_by_key[key].append(position)
        self._keyed = len(self.players)
        keys = {key for stranger in strangers for key in keys_of(stranger)}
        positions = {position for key in keys for position in self._positions_by_key.get(key, ())}
        return [self.players[position] for position in sorted(positions)]
