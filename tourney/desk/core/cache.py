"""All that Tourney remembers of the database from one request to the next.

There is one rule: a value is stale as soon as a part of the file that it was read from has a new
mark (see store/marks.py). What is announced, closed or exported is never taken from here.
"""

import threading
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, TypeVar

from tourney.store.marks import Part, marks_of

T = TypeVar("T")
_MOST_MATCHES = 3


class Cached(Enum):
    """What is remembered, each with the reason why a user would miss it."""

    MATCH_LIST = "Every request from a device looks the hall's match up among all matches."
    OUTLINE = "Without it, saving one cell would read the whole hall's line-up."
    CROSSCHECK = "After each save, every open page asks for the same cross-check."
    DICTIONARY = "Indexing the words takes about a second, and the leader needs it in every turn."


_READ_FROM = {
    Cached.MATCH_LIST: [Part.REST],
    Cached.OUTLINE: [Part.REST],
    Cached.CROSSCHECK: [Part.REST, Part.SCORES],
    Cached.DICTIONARY: [Part.WORDS],
}


class Cache:
    """Keeps each kind of value for the few matches that were last used."""

    def __init__(self) -> None:
        self._values: dict[Cached, dict[str, tuple[object, Any]]] = {kind: {} for kind in Cached}
        self._locks = {kind: threading.Lock() for kind in Cached}

    def get(self, kind: Cached, slug: str, settings: Mapping[str, str], load: Callable[[], T]) -> T:
        """Return the value for the marks in these settings. It is loaded once for all threads."""
        marks, values = marks_of(settings, _READ_FROM[kind]), self._values[kind]
        with self._locks[kind]:
            known = values.pop(slug, None)
            value: T = known[1] if known and known[0] == marks else load()
            values[slug] = marks, value
            for oldest in list(values)[:-_MOST_MATCHES]:
                del values[oldest]
            return value
