"""Looking a player up by what a file or a command says, without ever guessing."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from tourney.domain.players import Player, bare
from tourney.domain.text import fold
from tourney.language import _, enumeration
from tourney.refusal import Refusal


def name_key(name: str) -> str:
    """Equal for spellings of one name that differ in accents, case or spaces."""
    return fold(name) or name


def words_key(name: str) -> str:
    """Equal for An Peeters and Peeters An."""
    return " ".join(sorted(map(name_key, name.split())))


def labels_of(players: Collection[Player]) -> dict[str, str]:
    """Each player's name, with the number where it takes that to tell namesakes apart."""
    bearers = Counter(name_key(player.name) for player in players)
    return {p.id: p.name if bearers[name_key(p.name)] == 1 else p.full_label for p in players}


def share_a_word(one: str, other: str) -> bool:
    """Whether two names could be one person's, after a marriage, a nickname or a slip."""
    words = (word for word in map(fold, one.split()) if len(word) > 1)
    return name_key(one) == name_key(other) or any(word in fold(other) for word in words)


class Directory:
    def __init__(self, players: Iterable[Player]) -> None:
        self._by_number: dict[str, list[Player]] = defaultdict(list)
        self._by_name: dict[str, list[Player]] = defaultdict(list)
        self._by_words: dict[str, list[Player]] = defaultdict(list)
        for player in players:
            self._by_words[words_key(player.name)].append(player)
            self._by_number[bare(player.number)].append(player)
            self._by_name[name_key(player.name)].append(player)

    def exactly(self, number: str) -> Player | None:
        return next((p for p in self._by_number[bare(number)] if p.number == number), None)

    def numbered(self, number: str) -> list[Player]:
        """The holder of this number, else those who have it but for leading zeros."""
        holder = self.exactly(number)
        return [holder] if holder else self._by_number[bare(number)]

    def named(self, name: str) -> list[Player]:
        """Those with this name, else those who have its words in another order."""
        return self._by_name[name_key(name)] or self._by_words[words_key(name)]

    def one_numbered(self, number: str) -> Player:
        if found := self.numbered(number):
            return _only(found, number)
        raise Refusal(_("No player has number {number}.", number=number))

    def one_named(self, name: str) -> Player:
        if found := self.named(name):
            return _only(found, name)
        raise Refusal(_("No player is called {name}.", name=name))


def _only(found: list[Player], wanted: str) -> Player:
    if len(found) > 1:
        raise Refusal(
            _(
                "“{value}” fits more than one player: {players}. Give the exact number.",
                value=wanted,
                players=enumeration(player.full_label for player in found),
            )
        )
    return found[0]
