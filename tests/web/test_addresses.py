"""Which of the laptop's addresses the hall is offered first. The adapters are made up."""

import ifaddr
import pytest

from tourney.web.hall import state
from tourney.web.hall.listeners import private_addresses

WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"
HYPER_V = "Hyper-V Virtual Ethernet Adapter"


@pytest.mark.parametrize(
    ("real", "other"),
    [
        ((WIFI, "192.168.1.20"), ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1")),
        ((WIFI, "10.0.0.7"), (HYPER_V, "172.29.16.1")),
        ((WIFI, "10.0.0.7"), ("TAP-Windows Adapter V9", "10.8.0.6")),
        ((WIFI, "192.168.1.20"), ("An adapter of an unknown maker", "192.168.99.1")),
        (("Realtek PCIe GbE Family Controller", "169.254.1.2"), (HYPER_V, "172.29.16.1")),
        (("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"), (HYPER_V, "192.168.200.1")),
        ((HYPER_V + " #2", "10.0.0.7"), (HYPER_V, "172.29.16.1")),
        (("wlp2s0", "10.0.0.1"), ("docker0", "172.17.0.1")),
    ],
)
def test_the_real_network_comes_first(monkeypatch, real, other):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in (other, real)]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert private_addresses() == [real[1], other[1]]


def test_a_network_that_is_joined_later_gets_the_code_and_the_other_stays_in_view(
    tourney, visit, monkeypatch
):
    secretary, addresses, listen = visit(tourney), ["192.168.56.1"], state.listen
    # Both listen on loopback, so their ports tell them apart.
    monkeypatch.setattr(state, "listen", lambda _address, _ports: listen("127.0.0.1", [0]))
    monkeypatch.setattr(secretary.hall, "_addresses", addresses)
    secretary.hall.open()
    (virtual,) = secretary.hall.urls
    seen = secretary.get("/hall/").headers["X-Version"]

    addresses.insert(0, "192.168.1.20")
    secretary.hall.refresh()
    (wifi,) = set(secretary.hall.urls) - {virtual}
    page = secretary.get("/hall/", headers={"X-Seen": seen}).text
    in_view = page.partition("A device cannot reach it")[0]
    assert in_view.index(wifi) < in_view.index(virtual)
