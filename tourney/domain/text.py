"""Text as people type it: cleaned once at the door, and folded for comparing."""

import re
import unicodedata

from anyascii import anyascii

from tourney.language import _
from tourney.refusal import Refusal

LONGEST_NAME = 200
LONGEST_REASON = 1000
ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")

# Controls, direction marks, surrogates and non-characters break PDFs and workbooks.
_INVISIBLE = {"Cc", "Cf", "Cs"}
_NON_CHARACTERS = "\ufffe\uffff"


def clean(text: str) -> str:
    """One line in NFC, with single spaces and nothing invisible."""
    if not text.isprintable():
        text = "".join(
            char
            for char in " ".join(text.split())
            if unicodedata.category(char) not in _INVISIBLE and char not in _NON_CHARACTERS
        )
    return unicodedata.normalize("NFC", " ".join(text.split()))


def fold(text: str) -> str:
    """Only the letters and digits, without accents or case: D'Hondt gives dhondt."""
    return re.sub(r"[^a-z0-9]", "", anyascii(text).lower())


def parse_text(text: str, longest: int = LONGEST_NAME) -> str:
    text = clean(text)
    if len(text) > longest:
        raise Refusal(
            _("“{start}…” is longer than {limit} characters.", start=text[:20], limit=longest)
        )
    return text


def parse_reason(text: str) -> str:
    if reason := parse_text(text, LONGEST_REASON):
        return reason
    raise Refusal(_("Give a reason."))


def parse_whole(text: str, lowest: int, highest: int) -> int:
    """Plain digits only: int() would also take 1_0, +5 and digits of other scripts."""
    text = clean(text)
    if re.fullmatch(r"[0-9]{1,18}", text) and lowest <= int(text) <= highest:
        return int(text)
    raise Refusal(
        _(
            "“{value}” is not a whole number from {lowest} to {highest}.",
            value=text[:40],
            lowest=lowest,
            highest=highest,
        )
    )


def parse_count(text: str, highest: int) -> int:
    """From 0 up, also as a spreadsheet writes it: 8,00."""
    return parse_whole(re.sub(r"[.,]00?$", "", clean(text)), 0, highest)


def is_id(text: str) -> bool:
    return ID.fullmatch(text) is not None


def parse_id(text: str) -> str:
    if is_id(text):
        return text
    raise Refusal(_("Not saved: this page was out of date. Please send it again."))
