"""What an import has to ask before it can be stored."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from tourney.refusal import Refusal


@dataclass(frozen=True)
class Question:
    """A choice that must be made before an import can be stored.

    `options` maps each answer to its label. There is a `default` only if that answer is no guess.
    A question without options takes a typed answer, which `parse` has to accept.
    """

    key: str
    text: str
    options: Mapping[str, str] = field(default_factory=dict)
    default: str | None = None
    parse: Callable[[str], object] = str
    option: str = ""  # A command may take the answer by an option of its own, such as "--zero ".

    def accepts(self, answer: str) -> bool:
        if self.options:
            return answer in self.options
        return bool(answer.strip()) and not self.fault_in(answer)

    def fault_in(self, typed: str) -> str:
        """Return what is wrong with a typed answer, or "" if it will do or is empty."""
        try:
            if typed.strip():
                self.parse(typed)
        except Refusal as refusal:
            return refusal.reason
        return ""

    def for_the_command_line(self) -> Iterator[str]:
        """Yield the question, and a line for each way to answer it."""
        yield self.text
        option = self.option or f"--answer {self.key}="
        yield from (f"  {option}{answer}   {words}" for answer, words in self.options.items())
        if not self.options:
            yield f"  {option}"
