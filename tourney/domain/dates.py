"""Reading a date as people write it."""

import datetime
import re
from contextlib import suppress

from tourney.domain.text import clean, fold
from tourney.language import _, month_numbers
from tourney.refusal import Refusal


def parse_date(text: str) -> datetime.date:
    """Read a date: 2027-01-16, or the Belgian 16-01-2027, 16/1/27 or 16 januari 2027."""
    text = clean(text)
    parts = re.split(r"[-/. ]+", text)
    if len(parts) == 3:
        parts[1] = str(month_numbers().get(fold(parts[1]), parts[1]))
        # With hyphens, 27-01-16 could have its year at either end.
        if len(parts[0]) < 3 and len(parts[2]) == 2 and "-" not in text:
            parts[2] = f"20{parts[2]}"
    if len(parts) == 3 and all(re.fullmatch(r"[0-9]{1,4}", part) for part in parts):
        year, month, day = map(int, parts if len(parts[0]) == 4 else reversed(parts))
        with suppress(ValueError):
            if year >= 1900:
                return datetime.date(year, month, day)
    raise Refusal(_("“{value}” is not a date. Write 16-01-2027 or 2027-01-16.", value=text[:40]))
