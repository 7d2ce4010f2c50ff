"""The servers on the hall's network.

They mark every request, and a marked request is never the secretary's. So nobody can become the
secretary by choosing an address or a header.
"""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import ifaddr

from tourney.web.ports import ServerThread

HALL_HOST = "tourney.hall_host"  # The mark: a WSGI key that holds the listener's host and port.

LARGEST_FORM = 1_000_000  # In bytes, for a request without a file and for any from the hall.


class Listener(ServerThread):
    """A server for one of this computer's addresses, which marks its requests."""

    def __init__(self, app: WSGIApplication, listening: socket.socket) -> None:
        def marked(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
            return app(environ | {HALL_HOST: self.host}, start)

        super().__init__(marked, listening, max_request_body_size=LARGEST_FORM)


def private_addresses() -> list[str]:
    """Return this computer's IPv4 addresses on local networks, and none that is public.

    Link-local addresses, which a computer takes when there is no router, come last.
    """
    addresses = {
        IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    }
    usable = (ip for ip in addresses if not (ip.is_global or ip.is_loopback or ip.is_unspecified))
    return [str(ip) for ip in sorted(usable, key=lambda ip: (ip.is_link_local, -int(ip)))]
