"""Looking a player up by what a file or a command says, without ever guessing."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from tourney.domain.players.club_names import is_same_club
from tourney.domain.players.likeness import Likeness, is_same_person, likeness
from tourney.domain.players.names import name_key, words_key
from tourney.domain.players.player import Player, bare
from tourney.language import _, enumeration
from tourney.refusal import Refusal


@dataclass(frozen=True)
class Spelling:
    """How a player once stood in a list, learnt from a merge or from an answer."""

    player: str
    number: str  # A member number, or empty.
    name: str
    club: str

    @classmethod
    def of(cls, listed: Player, ours: Player) -> "Spelling":
        number = listed.number if listed.has_member_number else ""
        return cls(ours.id, number, listed.name, listed.club)


def labels_of(players: Collection[Player]) -> dict[str, str]:
    """Each player's name, with the number where it takes that to tell namesakes apart."""
    bearers = Counter(name_key(player.name) for player in players)
    return {p.id: p.name if bearers[name_key(p.name)] == 1 else p.full_label for p in players}


class Directory:
    def __init__(self, players: Collection[Player], spellings: Iterable[Spelling] = ()) -> None:
        self._by_number: dict[str, list[Player]] = defaultdict(list)
        self._by_name: dict[str, list[Player]] = defaultdict(list)
        self._by_words: dict[str, list[Player]] = defaultdict(list)
        for player in players:
            self._by_words[words_key(player.name)].append(player)
            self._by_number[bare(player.number)].append(player)
            self._by_name[name_key(player.name)].append(player)
        by_id = {player.id: player for player in players}
        self._spellings: dict[str, list[tuple[Spelling, Player]]] = defaultdict(list)
        for spelling in (spelling for spelling in spellings if spelling.player in by_id):
            self._spellings[words_key(spelling.name)].append((spelling, by_id[spelling.player]))

    def exactly(self, number: str) -> Player | None:
        return next((p for p in self._by_number[bare(number)] if p.number == number), None)

    def numbered(self, number: str) -> list[Player]:
        """The holder of this number, else those who have it but for leading zeros."""
        holder = self.exactly(number)
        return [holder] if holder else self._by_number[bare(number)]

    def named(self, name: str) -> list[Player]:
        """Those with this name, else with its words in another order, else once known by it."""
        bearers = self._by_name[name_key(name)] or self._by_words[words_key(name)]
        return bearers or self._once_named(name)

    def fits(self, player: Player, name: str, club: str = "") -> bool:
        """Whether a name under this player's number or id is theirs, with no need to ask.

        A near name is not taken for a typo if another player has it, or if the club differs too.
        """
        if likeness(player.name, name) is Likeness.NAME or player.id in {
            p.id for p in self._once_named(name)
        }:
            return True
        is_anothers = any(other.id != player.id for other in self.named(name))
        is_elsewhere = club and player.club and not is_same_club(club, player.club)
        return is_same_person(player.name, name) and not (is_anothers or is_elsewhere)

    def recalled(self, listed: Player) -> Player | None:
        """The one player who stood in a list in just this way before."""
        number = bare(listed.number) if listed.has_member_number else ""
        club, bearers = name_key(listed.club), self._by_words[words_key(listed.name)]
        # Without a number only the club tells namesakes apart, and two may share that too.
        if not number and (not club or sum(name_key(p.club) == club for p in bearers) > 1):
            return None
        found = {
            player
            for spelling, player in self._spellings[words_key(listed.name)]
            if bare(spelling.number) == number and (number or name_key(spelling.club) == club)
        }
        return found.pop() if len(found) == 1 else None

    def one_numbered(self, number: str) -> Player:
        if found := self.numbered(number):
            return _only(found, number)
        raise Refusal(_("No player has number {number}.", number=number))

    def one_named(self, name: str) -> Player:
        if found := self.named(name):
            return _only(found, name)
        raise Refusal(_("No player is called {name}.", name=name))

    def _once_named(self, name: str) -> list[Player]:
        return list(dict.fromkeys(player for _spelling, player in self._spellings[words_key(name)]))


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
