"""Whether a reopened match's details were edited. Its record has only the latest details."""

from sqlite_utils import Database

from tourney.domain.record.outline import MatchOutline
from tourney.store import settings


def note(db: Database, record: MatchOutline) -> None:
    """Note that the match's details were edited, if it is being corrected."""
    if record.reopenings:
        settings.save(db, {_name(record): str(len(record.reopenings))})


def since_reopening(db: Database, record: MatchOutline) -> bool:
    """Whether the match's details were edited on this laptop after it was last reopened."""
    return settings.load(db).get(_name(record)) == str(len(record.reopenings))


def _name(record: MatchOutline) -> str:
    return f"edited_in_correction {record.match.id}"
