"""This script runs the tests on our lowest declared versions: `python -m tools.lowest`.

Only the run-time dependencies are held down. The test tools, and whatever the dependencies need in
turn, are the newest that fit.
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tools.run import PYTHON_IN_ENVIRONMENT, ROOT


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pins, environment = Path(scratch, "pins.txt"), Path(scratch, "venv")
        python = environment / PYTHON_IN_ENVIRONMENT
        _uv("venv", "--python", sys.executable, environment)
        resolve = ["--resolution", "lowest-direct", "--no-header", "--no-annotate"]
        _uv("pip", "compile", "--python", python, *resolve, "pyproject.toml", "-o", pins)
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        if untried := untried_minimums(project["dependencies"], pins.read_text("utf-8").split()):
            sys.exit(f"Raise these minimums in pyproject.toml: {', '.join(untried)}")
        _uv("pip", "install", "--python", python, "--constraint", pins, "--editable", ".[dev]")
        sys.exit(subprocess.call([python, "-m", "pytest", "-q"], cwd=ROOT))


def untried_minimums(declared: list[str], pins: list[str]) -> list[str]:
    """Return the true minimum of each dependency that resolves higher than we declare.

    That happens if another package needs a later version, or if ours was withdrawn.
    """
    chosen = dict(pin.split("==") for pin in pins)
    untried = []
    for requirement in map(Requirement, declared):
        version = chosen.get(canonicalize_name(requirement.name))  # It may be for another system.
        minimums = [Version(bound.version) for bound in requirement.specifier]
        if version and Version(version) not in minimums:
            untried.append(f"{requirement.name}>={version}")
    return untried


def _uv(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True, cwd=ROOT)


if __name__ == "__main__":
    main()
