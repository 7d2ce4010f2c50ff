"""Servers on the hall's network. They mark every request, and a marked one is never the secretary.

So who someone is never rests on an address or a header that they could choose.
"""

import socket
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import ifaddr
from waitress import wasyncore
from waitress.server import create_server

HALL_HOST = "tourney.hall_host"

# Enough threads that a save never waits behind PDFs, and connections for browsers that hoard them.
CAPACITY: dict[str, Any] = {"threads": 16, "connection_limit": 400}
LARGEST_FORM = 1_000_000

_HIGHEST_PORT = 65535


class Listener:
    def __init__(self, app: WSGIApplication, listening: socket.socket) -> None:
        self.host = "{}:{}".format(*listening.getsockname())

        def marked(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
            return app(environ | {HALL_HOST: self.host}, start)

        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(
            marked,
            self._channels,
            sockets=[listening],
            max_request_body_size=LARGEST_FORM,
            **CAPACITY,
        )
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Its channels belong to its own thread, so that one is asked to close them."""
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join(timeout=5)


def listen(address: str, ports: Iterable[int]) -> socket.socket | None:
    """On the first of these ports that is free."""
    for port in ports:
        with suppress(OSError):
            return socket.create_server((address, port))
    return None


def ports_near(port: int) -> Sequence[int]:
    """Always the same order: a browser keeps unsent typing per port."""
    return [*range(port, min(port + 20, _HIGHEST_PORT + 1)), 0]


def private_addresses() -> list[str]:
    """This computer's, but none that the internet can reach. Those without a router come last."""
    found = {
        IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    }
    usable = (it for it in found if not (it.is_global or it.is_loopback or it.is_unspecified))
    return [str(it) for it in sorted(usable, key=lambda it: (it.is_link_local, -int(it)))]
