"""NSIS, which compiles the launcher and the installer."""

import shutil
import subprocess
import sys
from pathlib import Path

from tools import debian
from tools.windows.licences import Licence
from tourney import __version__

_SCRIPTS = Path(__file__).parent


def require_nsis() -> Licence:
    """See to it that NSIS is installed, and return its licence, as our programs hold its code."""
    if not shutil.which("makensis") and not debian.install("nsis"):
        sys.exit("This needs NSIS 3, with its 64-bit parts: on Debian or Ubuntu, the package nsis.")
    return Licence("NSIS", subprocess.check_output(["makensis", "-LICENSE"], text=True))


def compile_script(name: str, **symbols: str | Path) -> None:
    """Compile one of the scripts in this folder. A warning counts as an error."""
    defined = [f"-D{key}={value}" for key, value in {"VERSION": __version__, **symbols}.items()]
    options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8", *defined]
    subprocess.run(["makensis", *options, _SCRIPTS / name], check=True)
