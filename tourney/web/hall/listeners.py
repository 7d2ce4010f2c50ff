"""The servers on the hall's network, and the QR codes that lead a device to them.

The secretary's own server listens on loopback, and each address here gets another, which marks its
requests. So no header or address can make a device the secretary.
"""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import ifaddr
import segno
from markupsafe import Markup

from tourney.language import _
from tourney.web.ports import ServerThread

HALL_HOST = "tourney.hall_host"  # The mark: a WSGI key that holds the listener's host and port.

LARGEST_FORM = 1_000_000  # In bytes, for a request without a file and for any from the hall.
# A phone leaves several connections idle. They are closed within seconds, to make room for others.
_SHORT_STAYS = {"channel_timeout": 4, "cleanup_interval": 1}

# Windows names an adapter after its maker, and other systems after its kind. The word "virtual"
# alone proves nothing, since the laptop's own hotspot is a "Wi-Fi Direct Virtual Adapter".
_VIRTUAL_ADAPTER = re.compile(
    r"virtualbox|hyper-v|vmware|vpn|tap-windows|wintun|wireguard|tailscale|zerotier|anyconnect"
    r"|^(vboxnet|vmnet|virbr|docker|br-|veth|u?tun|tap|wg)",
    re.IGNORECASE,
)


class Listener(ServerThread):
    """A server for one of this computer's addresses, which marks its requests."""

    def __init__(self, app: WSGIApplication, listening: socket.socket) -> None:
        def marked(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
            return app(environ | {HALL_HOST: self.host}, start)

        super().__init__(marked, listening, max_request_body_size=LARGEST_FORM, **_SHORT_STAYS)


def private_addresses() -> list[str]:
    """Return this computer's IPv4 addresses on local networks, and none that is public.

    The address that a device is likeliest to reach comes first.
    """
    doubts = {
        address: _doubts(address, adapter)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not (address.is_global or address.is_loopback or address.is_unspecified)
    }
    return [str(ip) for ip in sorted(doubts, key=lambda ip: (doubts[ip], -int(ip)))]


def _doubts(address: IPv4Address, adapter: ifaddr.Adapter) -> tuple[bool, ...]:
    """Return the signs that an address is not on the hall's network, the strongest first.

    A computer takes a link-local address when there is no router, and one that ends in 1 on a
    network of its own making. The default route is no guide: a hall may have none, and a VPN
    takes it over.
    """
    is_virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))
    return is_virtual, address.is_link_local, address.packed[-1] == 1


def qr_code(address: str) -> Markup:
    """Return an address as a picture that takes the size of its surroundings."""
    symbol = segno.make_qr(address)
    return Markup(symbol.svg_inline(light="#fff", omitsize=True, title=_("QR code")))
