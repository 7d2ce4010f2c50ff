"""A form counts once. A double click, a resend or Back gets the first receipt again.

Every form carries a random token of its own, so the same content from a new page is new work.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from flask import g, get_flashed_messages, request, session

from tourney.desk import Receipt, revision_of
from tourney.desk.core.transaction import Version
from tourney.refusal import Refusal
from tourney.web.access import TOKEN
from tourney.web.current import desk
from tourney.web.following import is_following
from tourney.web.responses import Answer, done

_REMEMBERED = 500


@dataclass
class _Sending:
    """One form as it was sent, and what came of it if it succeeded."""

    address: str
    lock: threading.Lock = field(default_factory=threading.Lock)
    outcome: tuple[Receipt, str] | None = None
    version: Version | None = None
    device: Any = None


class Repeats:
    def __init__(self) -> None:
        self._sendings: dict[str, _Sending] = {}
        self._lock = threading.Lock()

    def answer(self, view: Callable[[], Answer]) -> Answer:
        """Run the view, unless this request repeats one that succeeded."""
        if request.method != "POST":
            return self._or_receipt(view)
        if request.files or not any(name.endswith("form_token") for name in request.form):
            return view()
        sending = self._sending()
        with sending.lock:  # The second click waits for the outcome of the first.
            if sending.outcome:
                if sending.device:  # The browser has thrown the first answer away, cookie and all.
                    session[TOKEN] = sending.device
                return _again(sending.outcome)
            answer = view()
            if "done" in g:
                sending.version, sending.device = desk().version(), session.get(TOKEN)
                sending.outcome = g.done
            return answer

    def _sending(self) -> _Sending:
        key = revision_of((request.remote_addr, request.full_path, [*request.form.lists()]))
        with self._lock:
            for old in list(self._sendings)[:-_REMEMBERED]:
                del self._sendings[old]
            return self._sendings.setdefault(key, _Sending(request.full_path))

    def _or_receipt(self, view: Callable[[], Answer]) -> Answer:
        """Back can lead to a page that its own form has just done away with, as after a merge."""
        try:
            return view()
        except Refusal:
            with self._lock:
                here = [s for s in self._sendings.values() if s.address == request.full_path]
            for sending in () if is_following() else reversed(here):
                if sending.outcome and sending.version == desk().version():
                    return _again(sending.outcome)
            raise


def _again(outcome: tuple[Receipt, str]) -> Answer:
    get_flashed_messages()  # This drops the first receipt, which may still be waiting.
    return done(*outcome)
