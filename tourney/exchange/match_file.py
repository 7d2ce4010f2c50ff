"""The match file: one whole match as versioned JSON. The format is Tourney's own.

It is the domain's MatchRecord, field for field. docs/match-file.schema.json publishes that, and a
test holds the two together. A change to it takes a new version, and an upgrade from the old one.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from tourney.domain.record import MatchRecord
from tourney.domain.soundness import faults_in
from tourney.domain.text import LONGEST_REASON, parse_text
from tourney.exchange.csv_grid import decode
from tourney.exchange.upload import Upload
from tourney.language import _
from tourney.refusal import Refusal

FORMAT: Literal["tourney-match"] = "tourney-match"
VERSION: Literal[1] = 1


@dataclass(frozen=True)
class MatchFile:
    """One whole match, as Tourney exports it. This is Tourney's format, not a federation's."""

    format: Literal["tourney-match"]
    version: Literal[1]
    record: MatchRecord


def write_match_file(record: MatchRecord) -> bytes:
    """Without indentation, so that a match of 2,000 players stays well within the size limit."""
    return msgspec.json.encode(MatchFile(FORMAT, VERSION, record)) + b"\n"


def read_match_file(upload: Upload) -> MatchRecord:
    try:
        tree = msgspec.json.decode(decode(upload.content))
        _require_known_format(tree)
        tree = _with_strings(tree, lambda text: parse_text(text, LONGEST_REASON))
        record = msgspec.convert(tree, MatchFile).record
    except Refusal as refusal:
        raise upload.refusal(refusal.reason) from refusal
    except (msgspec.MsgspecError, RecursionError) as error:
        cause = _("This is not a match file, or it is damaged: {detail}", detail=error)
        raise upload.refusal(cause) from error
    if faults := faults_in(record):
        raise upload.refusal(*faults)
    return record


def with_player_ids(record: MatchRecord, ids: Mapping[str, str]) -> MatchRecord:
    """The same match under other player ids. An id is random, so no other text equals one."""
    tree = _with_strings(msgspec.to_builtins(record), lambda text: ids.get(text, text))
    return msgspec.convert(tree, MatchRecord)


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | msgspec.json.schema(
        MatchFile
    )


def _require_known_format(tree: object) -> None:
    if not isinstance(tree, dict) or tree.get("format") != FORMAT:
        raise Refusal(_("This is not a Tourney match file."))
    version = tree.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal(_("This match file comes from a newer Tourney. Update Tourney to read it."))


def _with_strings(tree: object, change: Callable[[str], str]) -> object:
    if isinstance(tree, str):
        return change(tree)
    if isinstance(tree, dict):
        return {key: _with_strings(value, change) for key, value in tree.items()}
    if isinstance(tree, list | tuple):
        return [_with_strings(value, change) for value in tree]
    return tree
