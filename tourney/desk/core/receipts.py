"""How the desk answers: with a receipt, or by saying that someone else was first."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tourney.language import _
from tourney.refusal import Refusal


@dataclass(frozen=True)
class Receipt:
    """What was done. A warning is something that the secretary should act on."""

    summary: str
    details: Sequence[str] = ()
    warnings: Sequence[str] = ()


class Stale(Refusal):
    """The form was loaded before another change. With `revision` it can be sent again."""

    def __init__(self, stored: Iterable[str], revision: str) -> None:
        reason = _(
            "This was changed in another window, so yours is not saved. Compare the two, and "
            "save again if yours is right."
        )
        super().__init__(reason, (_("Stored now: {value}", value=line) for line in stored))
        self.revision = revision


def revision_of(value: object) -> str:
    """A fingerprint that a form carries, to show what it was loaded with."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def require_fresh(seen: str | None, value: object, stored: Iterable[str]) -> None:
    """A command has seen nothing beforehand, and passes None."""
    if seen is not None and seen != revision_of(value):
        raise Stale(stored, revision_of(value))
