"""This script proves that Tourney runs outside the checkout: `python -m tools.installed`.

It installs twice, each time in an empty environment. First it uses a folder of wheels and no index,
as the manual does for a laptop that is never online. Then it installs the last commit by its git
URL.
"""

import subprocess
import sys
import tempfile
import venv
from contextlib import chdir
from pathlib import Path
from urllib.request import urlopen

from tools.run import PYTHON_IN_ENVIRONMENT, ROOT
from tools.workstation import WorkstationProcess

# Each path must give a response that contains these bytes. Together they need the samples, the
# templates, the catalogue, the styles, the fonts, the word list and the manual.
_EXPECTED = {
    "": b"Kersttornooi",
    "settings": b"Instellingen",
    "words/?q=kat": b"KAT is toegelaten",
    "help/?screen=hall.show": b"Toestellen laten meedoen",
    "static/desk.css": b"--paper",
    "matches/kersttornooi/standings/list.pdf": b"NotoSans",
    "matches/kersttornooi/standings/list.xlsx": b"xl/workbook.xml",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        _pip("wheel", "--wheel-dir", "stick", str(ROOT))
        sources = {
            "wheels": ["--isolated", "--no-index", "--find-links", "stick", "tourney"],
            "git": [f"git+{ROOT.as_uri()}"],
        }
        for name, source in sources.items():
            venv.create(name)
            python = Path(name).resolve() / PYTHON_IN_ENVIRONMENT
            _pip("--python", str(python), "install", "--no-compile", *source)
            _try_demo(python.with_name("tourney"))
            print(f"Installed from {name}: it runs.")


def _pip(*arguments: str) -> None:
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, *arguments], check=True)


def _try_demo(program: Path) -> None:
    with WorkstationProcess(Path("unused.db"), "demo", program=[str(program)]) as server:
        for path, expected in _EXPECTED.items():
            with urlopen(server.address + path) as response:
                if expected not in response.read():
                    sys.exit(f"/{path} lacks {expected!r}")


if __name__ == "__main__":
    main()
