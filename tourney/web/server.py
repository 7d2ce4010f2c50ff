"""The workstation's web server. Only one can run on a database at a time."""

import logging
import signal
import socket
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from waitress.server import create_server

from tourney.desk import Desk
from tourney.language import _
from tourney.refusal import Refusal
from tourney.web.app import create_app
from tourney.web.background_jobs import BackgroundJobs
from tourney.web.hall.state import Hall
from tourney.web.ports import CAPACITY, DEMO_PORT, LOOPBACK, USUAL_PORT, listen, ports_near

_STOP_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all three.


class Workstation:
    """The server for one database, which holds its lock and its port until `with` ends."""

    def __init__(
        self, desk: Desk, port: int | None, is_demo: bool, hall_addresses: Sequence[str] = ()
    ) -> None:
        self._desk = desk
        with ExitStack() as held:
            address_file = _lock_database(desk, held)
            self._socket = held.enter_context(_listen(port, is_demo))
            with suppress(OSError):
                address_file.write_text(self.address, "utf-8")
                held.callback(address_file.unlink, missing_ok=True)
            self._app = create_app(desk, is_demo, self._socket.getsockname()[1], hall_addresses)
            self.hall: Hall = self._app.config["HALL"]
            held.callback(self.hall.close)
            held.callback(self._app.config["DEMO"].close)
            self._held = held.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._held.close()

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self._socket.getsockname()[1]}/"

    def run(self, open_browser: bool) -> None:
        """Serve until Ctrl+C, or until the system asks the process to stop."""
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(self._app, sockets=[self._socket], **CAPACITY)
        for name in _STOP_SIGNALS:  # Each of these tidies up as Ctrl+C does, with a last snapshot.
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, signal.default_int_handler)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[self.address], daemon=True).start()
        with BackgroundJobs(self._desk, self.hall):
            server.run()


def _lock_database(desk: Desk, held: ExitStack) -> Path:
    """Lock the database against a second workstation, and return the file for our address.

    The system releases the lock even after a crash.
    """
    address_file = Path(f"{desk.path.resolve()}.address")
    try:
        held.enter_context(FileLock(address_file.with_suffix(".lock"), timeout=0))
    except Timeout:
        advice = _("Use that one, or stop it first with Ctrl+C in its window.")
        with suppress(OSError):
            advice += " " + _(
                "Tourney is running at {address}", address=address_file.read_text("utf-8")
            )
        raise Refusal(
            _("Tourney is already running on {file}.", file=desk.path), [advice]
        ) from None
    except OSError as error:
        reason = _(
            "{file} cannot be written: {cause}.", file=desk.path.parent, cause=error.strerror
        )
        advice = _("Allow writing to the file and its folder, or copy it elsewhere and use --db.")
        raise Refusal(reason, [advice]) from error
    return address_file


def _listen(port: int | None, is_demo: bool) -> socket.socket:
    usual = ports_near(DEMO_PORT if is_demo else USUAL_PORT)
    if listening := listen(LOOPBACK, usual if port is None else [port]):
        return listening
    raise Refusal(
        _("Port {port} is taken or not allowed. Choose another, or leave out --port.", port=port)
    )
