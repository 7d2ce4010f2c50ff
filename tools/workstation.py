"""A real workstation in a process of its own, for the tests, the benchmark and the screenshots."""

import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit


class Running:
    def __init__(
        self,
        db: Path,
        command: str = "serve",
        lang: str | None = None,
        program: Sequence[str] = (sys.executable, "-m", "tourney"),
    ) -> None:
        options = ["--db", str(db), *(["--lang", lang] if lang else [])]
        self._command = [*program, *options, command, "--no-browser"]
        self.address = ""

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        with self._process:
            self._process.terminate()

    @property
    def port(self) -> int:
        return urlsplit(self.address).port or 0

    def start(self) -> None:
        """On a free port the first time, and on that same port after a kill."""
        self._process = subprocess.Popen(
            [*self._command, "--port", str(self.port)], stdout=subprocess.PIPE, encoding="utf-8"
        )
        assert self._process.stdout
        address = re.search(r"http://\S+", self._process.stdout.readline())
        if address is None:
            raise RuntimeError("The workstation did not start.")
        self.address = address[0]

    def kill(self) -> None:
        with self._process:
            self._process.kill()
