"""A window that is never shown. Windows tells only a window that it is shutting down.

The installer finds the window by its title, and closes it to stop a Tourney that it updates.
"""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes.wintypes import DWORD, HANDLE, HWND, INT, LPARAM, LPCWSTR, MSG, UINT, WPARAM

assert sys.platform == "win32"

_TITLE = f"Tourney {sys.prefix}"
_WM_CLOSE, _WM_ENDSESSION, _GWLP_WNDPROC = 0x0010, 0x0016, -4
_Procedure = ctypes.WINFUNCTYPE(LPARAM, HWND, UINT, WPARAM, LPARAM)

_user32 = ctypes.WinDLL("user32")
_user32.CreateWindowExW.argtypes = [DWORD, LPCWSTR, LPCWSTR, DWORD, *[INT] * 4, *[HANDLE] * 4]
_user32.CreateWindowExW.restype = HWND
_user32.SetWindowLongPtrW.argtypes = [HWND, INT, _Procedure]
_default_procedure = _Procedure(("DefWindowProcW", _user32))


@contextmanager
def hidden_window(stop: threading.Event) -> Iterator[None]:
    """Set `stop` when the window is told to close. A shutdown then waits until the block ends."""
    ended = threading.Event()
    threading.Thread(target=_listen, args=[stop, ended], daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _listen(stop: threading.Event, ended: threading.Event) -> None:
    def answer(window: int, message: int, is_ending: int, detail: int) -> int:
        if message == _WM_CLOSE or (message == _WM_ENDSESSION and is_ending):
            stop.set()
            ended.wait()  # Windows may end the process as soon as this returns.
            return 0
        return int(_default_procedure(window, message, is_ending, detail))

    procedure = _Procedure(answer)
    # A ready-made kind of window with our own procedure needs no class to be registered.
    window = _user32.CreateWindowExW(0, "Static", _TITLE, 0, 0, 0, 0, 0, None, None, None, None)
    _user32.SetWindowLongPtrW(window, _GWLP_WNDPROC, procedure)
    message = ctypes.pointer(MSG())
    while _user32.GetMessageW(message, None, 0, 0) > 0:
        _user32.DispatchMessageW(message)
