"""The ways in which the system asks a workstation to stop. Each ends with a last snapshot."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all four.


@contextmanager
def stopping_with_the_system(stop: threading.Event) -> Iterator[None]:
    """In this block, Ctrl+C, a signal or the shutdown of Windows sets `stop`.

    A signal raises KeyboardInterrupt only after the block. In the middle of an import, that could
    leave a lock held, and the thread that takes the last snapshot would wait for it for ever.
    """
    received = []

    def note(number: int, _frame: object) -> None:
        signal.signal(number, signal.default_int_handler)  # A second one does not wait.
        received.append(number)
        stop.set()

    with ExitStack() as listening:
        for name in _SIGNALS:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                listening.callback(signal.signal, number, signal.signal(number, note))
        if sys.platform == "win32":
            from tourney.cli.hidden_window import hidden_window

            listening.enter_context(hidden_window(stop))
        yield
    if received:
        raise KeyboardInterrupt
