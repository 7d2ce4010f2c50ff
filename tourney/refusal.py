"""The one way in which Tourney says no."""

from collections.abc import Iterable


class Refusal(ValueError):
    """A request that changed nothing, with its reason in the user's language."""

    def __init__(self, reason: str, details: Iterable[str] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = tuple(details)


class NeedsInput(Refusal):
    """Nothing is wrong, but the user has to look again or choose before it is done."""


class Confirmation(NeedsInput):
    """Asks whether the user means it. `yes` has the words for the button that goes ahead."""

    def __init__(self, question: str, yes: str, details: Iterable[str] = ()) -> None:
        super().__init__(question, details)
        self.yes = yes
