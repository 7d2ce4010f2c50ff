"""Who has which cell. It keeps clerks out of each other's way; revisions keep the scores safe."""

import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass

from tourney.domain.checking.codes import Stub

_LASTS = 30.0  # seconds, unless the clerk's page is heard from again


@dataclass
class _Claim:
    slug: str
    heard: float
    open: int | None = None
    offered: Stub | None = None


class Claims:
    def __init__(self) -> None:
        self._by_clerk: dict[str, _Claim] = {}
        self._lock = threading.Lock()

    def hold(self, clerk: str, slug: str, cell: int | None) -> None:
        """The cell that the clerk has open; none at the prompt."""
        with self._lock:
            claim = self._claim(clerk, slug)
            claim.open = cell
            if cell:
                claim.offered = None

    def holders(self, slug: str) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        with self._lock:
            for clerk, claim in self._current(slug).items():
                if claim.open:
                    found.setdefault(claim.open, []).append(clerk)
        return found

    def offer(self, clerk: str, slug: str, awaited: Iterable[Stub]) -> Stub | None:
        """One from a cell that nobody else has open or on offer. It stays on offer while it can."""
        with self._lock:
            claim = self._claim(clerk, slug)
            others = [it for it in self._current(slug).values() if it is not claim]
            taken = {it.open for it in others} | {it.offered.cell for it in others if it.offered}
            free = [stub for stub in awaited if stub.cell not in taken and not claim.open]
            if claim.offered not in free:
                claim.offered = next(iter(free), None)
            return claim.offered

    def _claim(self, clerk: str, slug: str) -> _Claim:
        claim = self._current(slug).get(clerk) or _Claim(slug, 0)
        claim.heard = time.monotonic()
        self._by_clerk[clerk] = claim
        return claim

    def _current(self, slug: str) -> dict[str, _Claim]:
        since = time.monotonic() - _LASTS
        return {c: it for c, it in self._by_clerk.items() if it.slug == slug and it.heard > since}
