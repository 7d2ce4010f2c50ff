"""The federation's word list, and the leader's decisions on words."""

from sqlite_utils import Database

from tourney.games.common.words import Decision, ListedWords
from tourney.store.rows import from_rows, to_row


def load_list(db: Database) -> ListedWords | None:
    return next(iter(from_rows(ListedWords, db.table("word_list").rows)), None)


def save_list(db: Database, listed: ListedWords | None) -> None:
    """Replace the federation's word list, or remove it if `listed` is None."""
    db.table("word_list").delete_where()
    if listed:
        db.table("word_list").insert(to_row(listed))


def load_decisions(db: Database) -> list[Decision]:
    """Return the decisions on words and their withdrawals, oldest first."""
    return from_rows(Decision, db.table("word_decision").rows_where(order_by="id"))


def add_decision(db: Database, decision: Decision) -> None:
    db.table("word_decision").insert(to_row(decision))
