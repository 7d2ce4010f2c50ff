"""This script proves that Tourney runs outside the checkout: `python -m tools.installed`.

It installs twice, each time in an empty environment. First it uses a folder of wheels and no index,
as the manual does for a laptop that is never online. Then it installs the last commit by its git
URL. Each installation must score a match from member list to result, and serve the demo.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from contextlib import chdir
from pathlib import Path
from urllib.request import urlopen

from tools.run import PYTHON_IN_ENVIRONMENT, ROOT
from tools.workstation import WorkstationProcess

_FILES = {
    "members.csv": "number,name\n1,An Aerts\n2,Bo Claes\n3,Elif Şahin\n",
    "scores.csv": "number,block 1,block 2,block 3\n1,90,80,70\n2,100,110,120\n3,60,100,80\n",
}
_MATCH_DAY = (
    "players import members.csv",
    "match new m --date 2027-01-16",
    "match checkin m --all",
    "draw m",
    "scores import m scores.csv --source sheet",
    "scores import m scores.csv --source strip",
    "match close m",
)
_RESULT = [(1, "Bo Claes", 330), (2, "An Aerts", 240), (2, "Elif Şahin", 240)]

# Each path must give a response that contains these bytes. Together they need the samples, the
# templates, the catalogue, the styles, morphdom, the fonts, the word list and the manual.
_EXPECTED = {
    "": b"Kersttornooi",
    "settings": b"Instellingen",
    "words/?q=kat": b"KAT is toegelaten",
    "help/?screen=hall.show": b"Toestellen laten meedoen",
    "static/desk.css": b"--paper",
    "static/vendor/morphdom/morphdom-esm.js": b"export default morphdom",
    "matches/kersttornooi/standings/list.pdf": b"NotoSans",
    "matches/kersttornooi/standings/list.xlsx": b"xl/workbook.xml",
}


def main() -> None:
    for install in (_from_wheels, _from_git):
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            venv.create("environment", symlinks=os.name != "nt")
            python = Path("environment").resolve() / PYTHON_IN_ENVIRONMENT
            install(str(python))
            _try_match_day(python.with_name("tourney"))
            _try_demo(python.with_name("tourney"))
    print("Installed from wheels and from git, Tourney scores a match and serves the demo.")


def _from_wheels(python: str) -> None:
    _run("pip", "wheel", "--wheel-dir", "stick", str(ROOT))
    offline = ["--isolated", "--no-index", "--find-links", "stick"]
    _run("pip", "--python", python, "install", "--no-compile", *offline, "tourney")


def _from_git(python: str) -> None:
    _run("uv", "pip", "install", "--python", python, f"git+{ROOT.as_uri()}")


def _run(installer: str, *arguments: str) -> None:
    subprocess.run([sys.executable, "-m", installer, "--quiet", *arguments], check=True)


def _try_match_day(program: Path) -> None:
    def tourney(command: str) -> bytes:
        return subprocess.check_output([str(program), "--db", "club.db", *command.split()])

    for name, content in _FILES.items():
        Path(name).write_text(content, "utf-8")
    for command in _MATCH_DAY:
        tourney(command)
    rows = json.loads(tourney("standings m --format json"))["rows"]
    if (result := [(row["rank"], row["name"], row["total"]) for row in rows]) != _RESULT:
        sys.exit(f"The result is wrong: {result}")


def _try_demo(program: Path) -> None:
    with WorkstationProcess(Path("unused.db"), "demo", program=[str(program)]) as server:
        for path, expected in _EXPECTED.items():
            with urlopen(server.address + path) as response:
                if expected not in response.read():
                    sys.exit(f"/{path} lacks {expected!r}")


if __name__ == "__main__":
    main()
