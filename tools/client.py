"""What a browser sends, without the browser: for drills and benchmarks against a real server."""

import json
import re
from dataclasses import dataclass
from typing import Any, Self
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tools.workstation import Running


@dataclass(frozen=True)
class Form:
    """An open stub: its hidden fields, and the players whom it asks a subtotal for."""

    code: str
    fields: dict[str, str]
    players: list[str]


class Client:
    def __init__(self, address: str) -> None:
        self.address = address
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    @classmethod
    def joined(cls, server: Running, name: str) -> Self:
        client = cls(server.hall_address)
        form = _fields(client.request("join").decode()) | {"name": name, "code": server.code}
        client.request("join", form)
        return client

    def request(self, path: str, form: dict[str, str] | None = None) -> bytes:
        body = None if form is None else urlencode(form).encode()
        with self._opener.open(self.address + path, body, timeout=60) as response:
            content: bytes = response.read()
        return content

    def announce(self, slug: str) -> bytes:
        """The proclamation, as a PDF."""
        path = f"matches/{slug}/standings/"
        return self.request(
            path, {"csrf_token": _fields(self.request(path).decode())["csrf_token"]}
        )

    def open(self, slug: str, code: str) -> Form:
        fields = _fields(self._stub(slug, code)["html"])
        players = [name.removeprefix("subtotal-") for name in fields if name.startswith("subtotal")]
        return Form(code, fields, players)

    def save(self, slug: str, form: Form, subtotals: dict[str, int]) -> dict[str, Any]:
        typed = {f"subtotal-{player}": str(subtotals[player]) for player in form.players}
        return self._stub(slug, form.code, form.fields | typed)

    def _stub(self, slug: str, code: str, form: dict[str, str] | None = None) -> dict[str, Any]:
        try:
            content = self.request(f"matches/{slug}/entry/stub?code={code}", form)
        except HTTPError as error:
            with error:
                if error.code != 409:  # a clash or a doubt is an answer like any other
                    raise
                content = error.read()
        answer: dict[str, Any] = json.loads(content)
        return answer


def _fields(html: str) -> dict[str, str]:
    return dict(re.findall(r'<input [^>]*?name="([^"]+)"[^>]*?value="([^"]*)"', html))
