"""A file that comes in, by browser or by path, within the size that we accept."""

from dataclasses import dataclass
from pathlib import Path

from tourney.language import _
from tourney.refusal import Refusal

MEGABYTE = 1_000_000
LARGEST_FILE = 20 * MEGABYTE


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes

    def __post_init__(self) -> None:
        if len(self.content) > LARGEST_FILE:
            raise self.refusal(too_large())
        if not self.content.strip():
            raise self.refusal(_("The file is empty."))

    @classmethod
    def from_path(cls, path: Path) -> "Upload":
        try:
            with path.open("rb") as file:
                return cls(path.name, file.read(LARGEST_FILE + 1))
        except FileNotFoundError:
            raise Refusal(_("{file} does not exist.", file=path)) from None
        except OSError as error:
            reason = _("{file} cannot be read: {cause}.", file=path, cause=error.strerror)
            raise Refusal(reason) from error

    def refusal(self, *causes: str) -> Refusal:
        return Refusal(_("{file} was not imported. Nothing was changed.", file=self.name), causes)


def too_large() -> str:
    return _("The file is larger than {limit} MB.", limit=LARGEST_FILE // MEGABYTE)
