"""A cell's phone for drills and benchmarks. Like a browser, it leaves its connections open."""

import json
from collections.abc import Mapping
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlencode, urlsplit

from tools.client import fields_in

_TIMEOUT = 20  # The page gives up on an answer after this many seconds, and sends again.
_FILES = ("static/cell.css", "static/cell.js")


class Phone:
    """A phone that has given a sheet's secret. Close it when it is no longer needed."""

    def __init__(self, address: str, secret: str) -> None:
        host = urlsplit(address).netloc
        self._lines = [HTTPConnection(host, timeout=_TIMEOUT) for _line in range(1 + len(_FILES))]
        self._cookie = ""
        self._request("cell", fields_in(self._request("cell")) | {"secret": secret})
        for line, file in enumerate(_FILES, 1):
            self._request(file, line=line)

    def form(self) -> dict[str, str]:
        """Load the cell's page, and return its fields."""
        return fields_in(self._request("cell"))

    def hand_in(self, form: Mapping[str, str], subtotals: Mapping[str, int]) -> dict[str, Any]:
        """Send a form with these subtotals by player, and return the server's answer."""
        asked = (name.removeprefix("subtotal-") for name in form if name.startswith("subtotal-"))
        typed = {f"subtotal-{player}": str(subtotals[player]) for player in asked}
        answer: dict[str, Any] = json.loads(self._request("cell/sheet", {**form, **typed}))
        return answer

    def close(self) -> None:
        for line in self._lines:
            line.close()

    def _request(self, path: str, form: Mapping[str, str] | None = None, line: int = 0) -> str:
        """Ask for a path. If the server has closed an idle connection, open a new one."""
        try:
            return self._exchange(self._lines[line], path, form)
        except (ConnectionError, HTTPException):
            self._lines[line].close()
            return self._exchange(self._lines[line], path, form)

    def _exchange(self, line: HTTPConnection, path: str, form: Mapping[str, str] | None) -> str:
        headers = {"Cookie": self._cookie, "Content-Type": "application/x-www-form-urlencoded"}
        line.request("POST" if form else "GET", f"/{path}", urlencode(form or {}), headers)
        response = line.getresponse()
        self._cookie = response.getheader("Set-Cookie", self._cookie).partition(";")[0]
        return response.read().decode()
