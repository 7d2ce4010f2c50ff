"""What the secretary does: one function and one transaction each, for screen and command alike."""

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt, Stale, revision_of
from tourney.desk.core.transaction import Preferences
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
