"""What Tourney.exe runs: the command line without a console. A refusal comes in a window."""

import ctypes
import io
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from tourney.cli.run import run

assert sys.platform == "win32"

_WARNING_IN_FRONT = 0x00010030  # This is MB_ICONWARNING with MB_SETFOREGROUND.


def main() -> int:
    said = io.StringIO()
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(said):
        try:
            status = run()
        except SystemExit as wrong_usage:
            status = int(wrong_usage.code or 0)
    if status and said.getvalue():
        ctypes.windll.user32.MessageBoxW(None, said.getvalue(), "Tourney", _WARNING_IN_FRONT)
    return status


if __name__ == "__main__":
    sys.exit(main())
