"""The match file: one whole match as versioned JSON. The format is Tourney's own.

It is the domain's MatchRecord, field for field. docs/match-file.schema.json publishes that, and a
test holds the two together. A change to it takes a new version, and an upgrade from the old one.
"""

from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from tourney.domain.record import MatchRecord
from tourney.domain.soundness import faults_in
from tourney.domain.text import LONGEST_REASON, parse_text
from tourney.exchange.csv_grid import decode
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


def read_match_file(content: bytes) -> MatchRecord:
    if b"{" not in content[:100]:
        raise Refusal(
            _("This is not a Tourney match file. A spreadsheet goes in as an old result.")
        )
    try:
        tree = msgspec.json.decode(decode(content))
        _require_known_format(tree)
        record = msgspec.convert(_cleaned(tree), MatchFile).record
    except (msgspec.MsgspecError, RecursionError) as error:
        cause = _("This is not a match file, or it is damaged: {detail}", detail=error)
        raise Refusal(cause) from error
    if faults := faults_in(record):
        raise Refusal(_("The match file is damaged."), faults)
    return record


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


def _cleaned(tree: object) -> object:
    if isinstance(tree, str):
        return parse_text(tree, LONGEST_REASON)
    if isinstance(tree, dict):
        return {key: _cleaned(value) for key, value in tree.items()}
    return [*map(_cleaned, tree)] if isinstance(tree, list) else tree
