"""The registry during one import, which need not be read again for each file.

Each write to players and spellings must go through it, or its index goes stale.
"""

from collections.abc import Sequence

from tourney.desk.core.transaction import Transaction
from tourney.domain.players.directory import Spelling
from tourney.domain.players.player import Player
from tourney.domain.players.recognition import RegistryIndex
from tourney.store import players


class ImportRegistry:
    """The registry within one transaction. Its index stays true if all writes go through here."""

    def __init__(self, tx: Transaction) -> None:
        self._db = tx.db
        self._index: RegistryIndex | None = None

    def index(self) -> RegistryIndex:
        if self._index is None:
            self._index = RegistryIndex(players.load(self._db), players.load_spellings(self._db))
        return self._index

    def add(self, newcomers: Sequence[Player]) -> None:
        index = self.index()
        for newcomer in newcomers:
            index.add(newcomer)
        if any(players.was_deleted(self._db, newcomer.id) for newcomer in newcomers):
            self._index = None  # Such a player returns to the old place in the registry's order.
        players.save(self._db, newcomers)

    def change(self, player: Player) -> None:
        players.save(self._db, [player])
        self._index = None

    def learn(self, spellings: Sequence[Spelling]) -> None:
        if spellings:
            players.save_spellings(self._db, spellings)
            self.index().directory.set_spellings(players.load_spellings(self._db))
