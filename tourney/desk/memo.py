"""Remembering what is slow to read or to work out, for as long as it is certain to be true."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")

_KEPT = 3


class Memo(Generic[T]):
    """The latest version of a few subjects. Threads that ask at once share one working-out."""

    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[Hashable, T]] = {}
        self._lock = threading.Lock()

    def last(self, subject: Hashable) -> T | None:
        """Of whatever version, to work the next one out from."""
        return known[1] if (known := self._known.get(subject)) else None

    def get(self, subject: Hashable, version: Hashable, work_out: Callable[[], T]) -> T:
        if (known := self._known.get(subject)) and known[0] == version:
            return known[1]
        with self._lock:
            known = self._known.get(subject)
            if known is None or known[0] != version:
                known = version, work_out()
            self._known.pop(subject, None)
            self._known[subject] = known
            for old in list(self._known)[:-_KEPT]:
                del self._known[old]
            return known[1]
