"""Measures Tourney beside its references: `python3 tools/run.py bench [PART...]`.

It prints the table of docs/figures.md, and exits 1 if a goal is missed.
"""

import compileall
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

from benchmarks.findings import HEADER, measure_part
from tools.run import ROOT

_PARTS = ("the_break", "saving", "printing", "drawing", "words", "growth")


def main(parts: list[str]) -> int:
    if not set(parts) <= set(_PARTS):
        sys.exit(f"The parts are: {' '.join(_PARTS)}")
    for package in ("tourney", "reports"):  # as pip does when it installs
        compileall.compile_dir(ROOT / package, quiet=1)
    print(HEADER)
    findings = []
    for part in parts or _PARTS:
        # Each in a process of its own, so that none measures the garbage of another.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
            found = apart.submit(measure_part, part).result()
        print(*found, sep="\n", flush=True)
        findings += found
    return not all(finding.holds for finding in findings)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
