"""The secret on a cell's sheet, with which that cell hands in by phone.

It is the cell's number and nine digits, as in 07-482-193-540. The digits follow from a key that
stays in the database, so a sheet can be printed at any time, and a match file gives nothing away.
"""

import hmac
import re

_DIGITS = 9


def secret_of(key: str, match_id: str, cell: int, salt: str) -> str:
    """Return a cell's secret. Another `salt` gives another secret."""
    digest = hmac.digest(key.encode(), f"{match_id} {cell} {salt}".encode(), "sha256")
    digits = f"{int.from_bytes(digest) % 10**_DIGITS:0{_DIGITS}}"
    return f"{cell:02}-{digits[:3]}-{digits[3:6]}-{digits[6:]}"


def as_printed(typed: str) -> tuple[int, str] | None:
    """Return the cell that a typed secret claims, and that secret as a sheet would show it."""
    parts = re.fullmatch(r"([0-9]{1,5})" + r"([0-9]{3})" * 3, re.sub(r"[^0-9]", "", typed))
    if parts is None:
        return None
    cell, *groups = parts.groups()
    return int(cell), "-".join([f"{int(cell):02}", *groups])
