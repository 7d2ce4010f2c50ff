"""Serving the workstation on this computer alone, once per database."""

import logging
import signal
import socket
import threading
import webbrowser
from contextlib import ExitStack, suppress
from typing import Self

from filelock import FileLock, Timeout
from waitress.server import create_server

from tourney.desk import Desk
from tourney.language import _
from tourney.refusal import Refusal
from tourney.web.app import create_app

LOOPBACK = "127.0.0.1"
# Always tried in this order: the browser keeps unsaved typing per port.
_USUAL_PORTS = (*range(8421, 8441), 0)


class Workstation:
    def __init__(self, desk: Desk, port: int | None, is_demo: bool) -> None:
        self._app = create_app(desk, is_demo)
        with ExitStack() as held:
            _claim(desk, held)
            self._socket = held.enter_context(_listen(port, is_demo))
            self._held = held.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._held.close()

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self._socket.getsockname()[1]}/"

    def run(self, open_browser: bool) -> None:
        """Until Ctrl+C."""
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        # Enough threads that a save never waits behind PDFs that are being made.
        server = create_server(self._app, sockets=[self._socket], threads=16, connection_limit=400)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as after Ctrl+C
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[self.address], daemon=True).start()
        server.run()


def _claim(desk: Desk, held: ExitStack) -> None:
    """The system lets go of the lock when the process ends, even in a crash."""
    try:
        held.enter_context(FileLock(f"{desk.path.resolve()}.lock", timeout=0))
    except Timeout:
        raise Refusal(
            _(
                "Tourney is already running on {file}. Its window shows the address.",
                file=desk.path,
            )
        ) from None
    except OSError as error:
        reason = _(
            "{file} cannot be written: {cause}.", file=desk.path.parent, cause=error.strerror
        )
        raise Refusal(reason) from error


def _listen(port: int | None, is_demo: bool) -> socket.socket:
    # The demo leaves the first port to the real workstation.
    for candidate in _USUAL_PORTS[is_demo:] if port is None else [port]:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, candidate))
    raise Refusal(
        _("Port {port} is taken or not allowed. Choose another, or leave out --port.", port=port)
    )
