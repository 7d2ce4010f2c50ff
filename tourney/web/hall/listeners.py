"""The servers on the hall's network.

They mark every request, and a marked request is never the secretary's. So nobody can become the
secretary by choosing an address or a header.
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

HALL_HOST = "tourney.hall_host"  # The mark: a WSGI key that holds the listener's host and port.

# With this many threads, a save never waits behind PDFs. Browsers keep many connections open.
CAPACITY: dict[str, Any] = {"threads": 16, "connection_limit": 400}
LARGEST_FORM = 1_000_000  # In bytes, for a request without a file and for any from the hall.

_HIGHEST_PORT = 65535


class Listener:
    """A server for one of this computer's addresses, running on a thread of its own."""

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
        """Stop the server. Its channels belong to its own thread, which is asked to close them."""
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join(timeout=5)


def listen(address: str, ports: Iterable[int]) -> socket.socket | None:
    """Return a socket that listens on the first free one of these ports, or None."""
    for port in ports:
        with suppress(OSError):
            return socket.create_server((address, port))
    return None


def ports_near(port: int) -> Sequence[int]:
    """Return the ports to try: this one, the next few, and then 0 for any free port.

    The order is always the same, because a browser keeps unsent typing per port.
    """
    return [*range(port, min(port + 20, _HIGHEST_PORT + 1)), 0]


def private_addresses() -> list[str]:
    """Return this computer's IPv4 addresses on local networks, and none that is public.

    Link-local addresses, which a computer takes when there is no router, come last.
    """
    addresses = {
        IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    }
    usable = (ip for ip in addresses if not (ip.is_global or ip.is_loopback or ip.is_unspecified))
    return [str(ip) for ip in sorted(usable, key=lambda ip: (ip.is_link_local, -int(ip)))]
