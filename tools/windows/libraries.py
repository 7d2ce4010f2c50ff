"""Tourney's wheel and its libraries for Windows, in the versions that requirements.lock pins.

`python -m tools.windows.libraries` brings the lock in line with pyproject.toml. It keeps each pin
that still holds, unless it is given `--upgrade`.
"""

import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

from tools.run import ROOT
from tools.windows.interpreter import PYTHON_VERSION
from tools.windows.licences import Licence

_LOCK = Path(__file__).with_name("requirements.lock")
_FOR_WINDOWS = ("--python-platform", "windows", "--python-version", PYTHON_VERSION)
_LICENCE_FILES = ("LICEN", "COPYING", "NOTICE")


def add_libraries(site_packages: Path, scratch: Path) -> None:
    """Install the locked libraries and Tourney's wheel. This fails if the lock falls short."""
    install: list[str | Path] = [
        "pip",
        "install",
        *_FOR_WINDOWS,
        "--link-mode",
        "copy",
        "--target",
        site_packages,
    ]
    _uv(*install, "--only-binary", ":all:", "--require-hashes", "--requirements", _LOCK)
    _uv("build", "--wheel", "--out-dir", scratch, ROOT)
    [wheel] = scratch.glob("tourney-*.whl")
    _uv(*install, "--no-index", wheel)


def licences_in(site_packages: Path) -> list[Licence]:
    """Return the licence of each installed package, with Tourney's first."""
    licences = [
        Licence.of(
            f"{package.name} {package.version}",
            (site_packages / file for file in package.files or [] if _is_licence(Path(file))),
        )
        for package in distributions(path=[str(site_packages)])
    ]
    return sorted(licences, key=lambda it: (not it.name.startswith("tourney "), it.name.lower()))


def _is_licence(file: Path) -> bool:
    return file.parts[0].endswith(".dist-info") and (
        "licenses" in file.parts or file.name.upper().startswith(_LICENCE_FILES)
    )


def _uv(*arguments: str | Path) -> None:
    if subprocess.call([sys.executable, "-m", "uv", "--quiet", *arguments], cwd=ROOT):
        sys.exit(f"uv failed; its message is above. {__name__} says how to renew the lock.")


if __name__ == "__main__":
    plain = ["--no-header", "--no-annotate", "--generate-hashes", "--only-binary", ":all:"]
    _uv("pip", "compile", "pyproject.toml", *_FOR_WINDOWS, *plain, "-o", _LOCK, *sys.argv[1:])
