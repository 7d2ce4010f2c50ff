"""The ways in which the system asks a workstation to stop. Each ends with a last snapshot."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all three.


@contextmanager
def stopping_with_the_system(stop: threading.Event) -> Iterator[None]:
    """In this block, a signal acts as Ctrl+C does, and Windows sets `stop` when it shuts down."""
    with ExitStack() as listening:
        for name in _SIGNALS:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                before = signal.signal(number, signal.default_int_handler)
                listening.callback(signal.signal, number, before)
        if sys.platform == "win32":
            from tourney.cli.hidden_window import hidden_window

            listening.enter_context(hidden_window(stop))
        yield
