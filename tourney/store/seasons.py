"""How each season is reckoned. Which matches it has is a setting of the matches."""

from sqlite_utils import Database

from tourney.domain.ranking.season import SeasonRules, season_key
from tourney.store.rows import from_rows, to_row


def load_rules(db: Database, name: str) -> SeasonRules:
    rows = db.table("season").rows_where("name = ?", [season_key(name)])
    return next(iter(from_rows(SeasonRules, rows)), SeasonRules())


def save_rules(db: Database, name: str, rules: SeasonRules) -> None:
    db.table("season").upsert(to_row(rules, name=season_key(name)), pk="name")
