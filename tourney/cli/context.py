"""What a command works with: the desk, and the place where its output goes."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self

import platformdirs

from tourney.desk import Desk, Receipt
from tourney.desk.core.system_clock import clock_warnings
from tourney.desk.rendering import Document, Format, render
from tourney.language import _
from tourney.refusal import Refusal

Json = dict[str, object]


class Context:
    """Tries the output file before the command runs, so that a bad path changes nothing."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        self._output: Path | None = getattr(arguments, "output", None)
        self._draft: Path | None = None

    def __enter__(self) -> Self:
        if self._output:
            if self._output.resolve() == self.database.resolve():
                raise Refusal(_("{file} is the database. Choose another file.", file=self._output))
            if self._output.is_dir():
                raise Refusal(_("{file} is a folder. Give the name of a file.", file=self._output))
            self._require_honest_name(self._output)
            # A device such as /dev/stdout is written to, never replaced.
            if self._output.is_file() or not self._output.exists():
                self._draft = self._output.with_name(f".tourney-{os.getpid()}.tmp")
                self._writing(self._draft.touch)
        elif self.format in (Format.PDF, Format.XLSX):
            self._arguments.usage_error(_("this format needs -o FILE"))
        return self

    def __exit__(self, *_exception: object) -> None:
        if "desk" in vars(self):
            self.warn([*self.desk.snapshotter.warnings, *clock_warnings(self.desk.snapshotter)])
        if self._draft:
            with suppress(OSError):
                self._draft.unlink()

    @property
    def database(self) -> Path:
        chosen = self._arguments.db or os.environ.get("TOURNEY_DB")
        return Path(chosen or platformdirs.user_data_path("Tourney", False) / "tourney.db")

    @cached_property
    def desk(self) -> Desk:
        desk = Desk(self.database)
        if desk.is_new and (earlier := desk.snapshotter.listed()):
            warning = _(
                "{file} was missing or empty, so it starts anew. To get its data back: "
                "restore {snapshot}",
                file=desk.path,
                snapshot=earlier[0].path,
            )
            self.warn([warning])
        return desk

    @property
    def format(self) -> str:
        suffix = self._output.suffix.lower().lstrip(".") if self._output else ""
        implied = suffix if suffix in getattr(self._arguments, "formats", ()) else Format.TABLE
        return getattr(self._arguments, "format", None) or implied

    def tell(self, receipt: Receipt) -> None:
        print(receipt.summary, *(f"  {line}" for line in receipt.details), sep="\n")
        self.warn(receipt.warnings)

    def warn(self, warnings: Iterable[str]) -> None:
        sys.stdout.flush()
        for warning in warnings:
            print(_("Note: {warning}", warning=warning), file=sys.stderr)

    def show(self, document: Callable[[Format], Document], data: Callable[[], object]) -> None:
        if self.format == "json":
            # A Decimal goes out as a plain number.
            self.write(
                json.dumps(data(), ensure_ascii=False, indent=2, default=float).encode() + b"\n"
            )
        else:
            self.write(render(document(Format(self.format)), Format(self.format)))

    def write(self, content: bytes) -> None:
        output, draft = self._output, self._draft
        if output is None:
            sys.stdout.flush()
            sys.stdout.buffer.write(content)
            return
        self._writing(lambda: (draft or output).write_bytes(content))
        if draft:
            self._writing(lambda: draft.replace(output.resolve()))

    def _require_honest_name(self, output: Path) -> None:
        """A name that promises a PDF or a workbook gets nothing else, unless by --format."""
        promised = output.suffix.lower().lstrip(".")
        is_told = getattr(self._arguments, "format", None)
        if promised in (Format.PDF, Format.XLSX) and promised != self.format and not is_told:
            reason = _(
                "This command would not write {kind}. Give {file} another ending.",
                kind=promised.upper(),
                file=output,
            )
            raise Refusal(reason)

    def _writing(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            reason = _(
                "{file} cannot be written: {cause}.", file=self._output, cause=error.strerror
            )
            raise Refusal(reason) from error
