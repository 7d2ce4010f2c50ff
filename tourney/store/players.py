"""The registry, and its players' seating wishes."""

from collections.abc import Iterable

from sqlite_utils import Database

from tourney.domain.lineup import Wishes
from tourney.domain.players import Player
from tourney.store.rows import from_rows, to_row


def load(db: Database) -> list[Player]:
    return from_rows(Player, db.table("player").rows)


def count(db: Database) -> int:
    return db.table("player").count


def find(db: Database, player_id: str) -> Player | None:
    return next(iter(from_rows(Player, db.table("player").rows_where("id = ?", [player_id]))), None)


def save(db: Database, players: Iterable[Player]) -> None:
    db.table("player").upsert_all(map(to_row, players), pk="id")


def load_wishes(db: Database) -> Wishes:
    return Wishes(
        apart=tuple(db.execute("SELECT player, other FROM wish_apart ORDER BY rowid")),
        fixed=tuple(db.execute("SELECT player, cell FROM wish_cell ORDER BY rowid")),
    )


def save_wishes(db: Database, wishes: Wishes) -> None:
    apart, fixed = db.table("wish_apart"), db.table("wish_cell")
    apart.delete_where()
    apart.insert_all({"player": player, "other": other} for player, other in wishes.apart)
    fixed.delete_where()
    fixed.insert_all({"player": player, "cell": cell} for player, cell in wishes.fixed)
