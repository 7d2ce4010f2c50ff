"""The seating wishes that hold for those who are at one match."""

from collections import defaultdict
from collections.abc import Iterable

from tourney.desk.core.transaction import Transaction
from tourney.domain.players.names import name_key
from tourney.domain.players.player import Player
from tourney.domain.record.lineup import Wishes
from tourney.domain.record.match import Match
from tourney.store import players


def wishes_of(tx: Transaction, match: Match, present: Iterable[Player]) -> Wishes:
    """Return these players' own wishes, and their clubs if the match keeps clubmates apart."""
    stored, ids = players.load_wishes(tx.db), set[str]()
    clubs = defaultdict[str, list[str]](list)
    for player in sorted(present, key=lambda player: player.number):
        ids.add(player.id)
        if match.clubs_apart and player.club:
            clubs[name_key(player.club)].append(player.id)
    return Wishes(
        apart=tuple(pair for pair in stored.apart if ids.issuperset(pair)),
        fixed=tuple(wish for wish in stored.fixed if wish[0] in ids),
        clubs=tuple(tuple(members) for members in clubs.values() if len(members) > 1),
    )
