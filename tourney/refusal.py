"""The exceptions by which Tourney turns a request down."""

from collections.abc import Iterable


class Refusal(ValueError):
    """A request that was turned down and changed nothing. The reason is in the user's language."""

    def __init__(self, reason: str, details: Iterable[str] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = tuple(details)


class NeedsInput(Refusal):
    """A refusal that is not an error: the user must look again or choose before it can go ahead."""


class Confirmation(NeedsInput):
    """A question whether the user means it. `yes` is the label of the button that goes ahead."""

    def __init__(self, question: str, yes: str, details: Iterable[str] = ()) -> None:
        super().__init__(question, details)
        self.yes = yes
