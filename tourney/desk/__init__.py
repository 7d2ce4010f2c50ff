"""What the secretary does: one function and one transaction each, for screen and command alike."""

from tourney.desk.answers import Receipt, Stale, revision_of
from tourney.desk.workspace import Desk, Preferences
from tourney.exchange.upload import LARGEST_FILE, Upload, too_large

__all__ = [
    "LARGEST_FILE",
    "Desk",
    "Preferences",
    "Receipt",
    "Stale",
    "Upload",
    "revision_of",
    "too_large",
]
