"""This script runs Tourney from a checkout, after setting up all that it needs in .venv.

    python3 tools/run.py [ARGUMENTS]        the `tourney` command
    python3 tools/run.py test [ARGUMENTS]   pytest, with a browser
    python3 tools/run.py setup              only the set-up, with the tools for developers
    python3 tools/run.py bench [PARTS]      the benchmark; it needs LibreOffice too
    python3 tools/run.py package            the Windows packages, in dist; it needs NSIS too

It needs only the standard library. It uses the network only to install what is missing, or when
pyproject.toml has changed or the checkout has moved.
"""

import hashlib
import os
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON_IN_ENVIRONMENT = "Scripts/python.exe" if os.name == "nt" else "bin/python"
PYTHON = ENVIRONMENT / PYTHON_IN_ENVIRONMENT
OLDEST_PYTHON = (3, 11)
# CP-SAT gets a folder of its own in .venv. It brings pandas, which sqlite-utils would otherwise
# load at every start.
SOLVER_FOLDER = "reference"
_SOLVER = "ortools>=9.12"
# Debian and Ubuntu leave ensurepip out; there the system's pip fills the environment.
_HAS_OWN_PIP = find_spec("ensurepip") is not None
_PROGRAMS = {"test": "pytest", "bench": "benchmarks"}


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Tourney needs Python 3.11 or later.")
    if arguments == ["setup"]:
        _install("[dev]")
        return 0
    if arguments[:1] == ["package"]:
        _install("[package]")
        return _python("-m", "tools.windows", folder=ROOT)
    program = _PROGRAMS.get("".join(arguments[:1]))
    if program is None:
        _install("")
        return _python("-m", "tourney", *arguments)
    _install("[dev]")
    if program == "benchmarks" and not (ENVIRONMENT / SOLVER_FOLDER).exists():
        _pip_install("--target", str(ENVIRONMENT / SOLVER_FOLDER), _SOLVER)
    return _python("-m", "tools.browser", folder=ROOT) or _python(
        "-m", program, *arguments[1:], folder=ROOT
    )


def _install(extras: str) -> None:
    """Set up .venv with these extras, unless that was done for this path and pyproject.toml."""
    fingerprint = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    marker = ENVIRONMENT / f"installed{extras}"
    if PYTHON.exists() and marker.exists() and marker.read_text() == fingerprint:
        return
    print("Setting up Tourney in .venv. This takes a minute, once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=_HAS_OWN_PIP, symlinks=os.name != "nt")
    project = ("--editable", f".{extras}")
    if not (extras and _uv_install(*project)):  # Every extra has uv in it anyway.
        _pip_install(*project)
    marker.write_text(fingerprint)


def _uv_install(*arguments: str) -> bool:
    """Install with uv, and return whether that worked.

    It takes seconds where pip takes a minute, but it does not know of a mirror in pip's settings.
    """
    _pip_install("uv")
    install = ["pip", "install", "--quiet", "--python", str(PYTHON), *arguments]
    return _python("-m", "uv", *install, folder=ROOT) == 0


def _pip_install(*arguments: str) -> None:
    pip = (
        [PYTHON, "-m", "pip"] if _HAS_OWN_PIP else [sys.executable, "-m", "pip", "--python", PYTHON]
    )
    install = ["install", "--quiet", "--disable-pip-version-check", *arguments]
    if subprocess.call([*map(str, pip), *install], cwd=ROOT):
        sys.exit("The set-up failed. It needs the internet once; pip's message is above.")


def _python(*arguments: str, folder: "Path | None" = None) -> int:
    """Run the Python of .venv, and return its exit status."""
    with subprocess.Popen([PYTHON, *arguments], cwd=folder) as child:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:
                continue  # The child got the Ctrl+C too, and is tidying up.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
