"""The rules by which each season is ranked. Each match itself says which season it is in."""

from sqlite_utils import Database

from tourney.domain.ranking.season import SeasonRules, season_key
from tourney.store.rows import from_rows, to_row


def load_rules(db: Database, name: str) -> SeasonRules:
    """Return a season's rules, or the default rules if none were saved."""
    rows = db.table("season").rows_where("name = ?", [season_key(name)])
    return next(iter(from_rows(SeasonRules, rows)), SeasonRules())


def save_rules(db: Database, name: str, rules: SeasonRules) -> None:
    db.table("season").upsert(to_row(rules, name=season_key(name)), pk="name")
