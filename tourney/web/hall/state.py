"""The state of the hall's network. None of it outlasts a restart, so the hall starts closed."""

import threading
import time
from collections.abc import Sequence
from wsgiref.types import WSGIApplication

from tourney.domain.devices import Role
from tourney.language import _
from tourney.web.hall.access_codes import AccessCodes
from tourney.web.hall.claims import Claims
from tourney.web.hall.listeners import Listener, private_addresses
from tourney.web.ports import listen, ports_near

# A projector's page keeps asking for changes, though only once a minute while it is hidden.
PROJECTOR_SILENCE = 150.0  # After this many seconds without that, the page counts as closed.


class Hall:
    """Whether devices can join, the servers that they reach, and whether a projector is on."""

    def __init__(self, app: WSGIApplication, port: int = 0, addresses: Sequence[str] = ()) -> None:
        self.access, self.claims = AccessCodes(), Claims()
        self.is_open = False
        self.is_screen_in_use = False  # Whether the hall screen has been opened since the start.
        self._projecting_until = 0.0
        self._app, self._port, self._addresses = app, port, addresses
        self._listeners: dict[str, Listener] = {}
        self._lock = threading.Lock()

    @property
    def is_in_use(self) -> bool:
        return self.is_open or self.is_screen_in_use

    @property
    def needs_laptop_awake(self) -> bool:
        """Whether a projector is on, or devices can join. Phones are silent between the breaks."""
        return self.is_open or time.monotonic() < self._projecting_until

    @property
    def urls(self) -> list[str]:
        return [f"http://{listener.host}/" for listener in list(self._listeners.values())]

    @property
    def address_for_cells(self) -> str:
        """The address at which a cell's phone gives its secret, or "" without a network."""
        return next((f"{url}cell" for url in self.urls), "")

    def notice_projector(self) -> None:
        self._projecting_until = time.monotonic() + PROJECTOR_SILENCE

    def open(self) -> list[str]:
        """Start listening on the hall's network, and return lines that say how to join."""
        self.is_open = True
        self.refresh()
        return [_("Devices in the hall go to {address}", address=url) for url in self.urls] + [
            _("The code for clerks is {code}", code=self.access.codes[Role.CLERK])
            if self.urls
            else _(
                "This computer is on no network yet. Connect it to the hall's wifi or a hotspot."
            )
        ]

    def close(self) -> None:
        """Stop listening on the hall's network, and replace the codes."""
        self.is_open = False
        self.access.renew()
        self.refresh()

    def refresh(self) -> None:
        """Start and stop listeners to fit the computer's addresses, since the wifi may change."""
        with self._lock:
            wanted = (self._addresses or private_addresses()) if self.is_open else []
            for address in self._listeners.keys() - set(wanted):
                self._listeners.pop(address).close()
            for address in wanted:
                if address in self._listeners:
                    continue
                if listening := listen(address, ports_near(self._port)):
                    self._listeners[address] = Listener(self._app, listening)
            # A wifi that was joined later must still come before a virtual adapter.
            self._listeners = {at: self._listeners[at] for at in wanted if at in self._listeners}
