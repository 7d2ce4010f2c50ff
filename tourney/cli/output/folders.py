"""Writing a folder of web pages, without harming whatever else is in it."""

import os
from collections.abc import Mapping
from pathlib import Path

from tourney.desk.printing.website import GENERATOR
from tourney.language import _
from tourney.refusal import Refusal


def write_pages(folder: Path, pages: Mapping[str, bytes]) -> None:
    """Our pages from an earlier time go: one of a match that no longer counts must not linger."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        there = {path.name: _is_ours(path) for path in folder.glob("*.html")}
        if foreign := [name for name in pages if there.get(name) is False]:
            raise Refusal(
                _(
                    "{file} was not made by Tourney. Choose an empty folder.",
                    file=folder / foreign[0],
                )
            )
        for name, html in pages.items():
            _write_whole(folder / name, html)
        for name, is_ours in there.items():
            if is_ours and name.startswith("match-") and name not in pages:
                (folder / name).unlink()
    except OSError as error:
        reason = _("{file} cannot be written: {cause}.", file=folder, cause=error.strerror)
        raise Refusal(reason) from error


def _write_whole(path: Path, content: bytes) -> None:
    """Half a page would lack our mark, and a second try would take it for someone else's."""
    draft = path.with_name(f".tourney-{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_ours(path: Path) -> bool:
    return path.is_file() and GENERATOR in path.read_bytes()
