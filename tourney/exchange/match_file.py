"""The match file: one whole match as versioned JSON. The format is Tourney's own.

It is the domain's MatchRecord, field for field. docs/match-file.schema.json publishes that, and a
test holds the two together. A change to it takes a new version, and a step in
`match_file_upgrades`.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import msgspec

from tourney.domain.record import MatchRecord
from tourney.domain.soundness import faults_in
from tourney.domain.text import LONGEST_REASON, parse_text
from tourney.exchange.csv_grid import decode
from tourney.exchange.match_file_upgrades import upgraded
from tourney.language import _
from tourney.refusal import Refusal

FORMAT: Literal["tourney-match"] = "tourney-match"
VERSION: Literal[2] = 2
DEEPEST = 32

_TEXT = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')
_NO_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_MOST_FAULTS = 20


class _Label(msgspec.Struct):
    format: str = ""
    version: int = 0


@dataclass(frozen=True)
class MatchFile:
    """One whole match, as Tourney exports it. This is Tourney's format, not a federation's."""

    format: Literal["tourney-match"]
    version: Literal[2]
    record: MatchRecord


def write_match_file(record: MatchRecord) -> bytes:
    """Without indentation, so that a match of 2,000 players stays well within the size limit."""
    return msgspec.json.encode(MatchFile(FORMAT, VERSION, record)) + b"\n"


def read_match_file(content: bytes) -> MatchRecord:
    """Straight into the record's types: a tree of whatever is in the file could be huge."""
    if b"{" not in content[:100]:
        raise Refusal(
            _("This is not a Tourney match file. A spreadsheet goes in as an old result.")
        )
    text = decode(content)
    try:
        _require_shallow(text)
        label = msgspec.json.decode(text, type=_Label)
        _require_known_format(label)
        current = upgraded(_cleaned(text).encode(), label.version)
        record = msgspec.json.decode(current, type=MatchFile).record
    except msgspec.MsgspecError as error:
        cause = _("This is not a match file, or it is damaged: {detail}", detail=error)
        raise Refusal(cause) from error
    if faults := faults_in(record):
        raise Refusal(_("The match file is damaged."), faults[:_MOST_FAULTS])
    return record


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | msgspec.json.schema(
        MatchFile
    )


def _require_shallow(text: str) -> None:
    brackets = _TEXT.sub("", text).encode().translate(bytes.maketrans(b"{}", b"[]"), _NO_BRACKETS)
    for _level in range(0 if b"[" * (DEEPEST + 1) in brackets else DEEPEST):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets or len(brackets) > DEEPEST:
        raise Refusal(_("The file is nested more than {limit} levels deep.", limit=DEEPEST))
    if brackets:
        raise Refusal(_("The file is damaged: a part of it is missing."))


def _require_known_format(label: _Label) -> None:
    if label.format != FORMAT or label.version < 1:
        raise Refusal(_("This is not a Tourney match file."))
    if label.version > VERSION:
        raise Refusal(
            _(
                "This match file has version {version}, from a newer Tourney. This Tourney reads "
                "up to version {known}. Update Tourney to read it.",
                version=label.version,
                known=VERSION,
            )
        )


def _cleaned(text: str) -> str:
    """Every text as it would be had it been typed here. Few differ, so each is tried once."""

    @cache
    def cleaned(literal: str) -> str:
        value = parse_text(msgspec.json.decode(literal), LONGEST_REASON)
        return msgspec.json.encode(value).decode()

    is_clean = all(cleaned(literal) == literal for literal in set(_TEXT.findall(text)))
    return text if is_clean else _TEXT.sub(lambda found: cleaned(found[0]), text)
