"""Making a match's short name, which is used in addresses, commands and file names."""

import datetime
import re
from collections.abc import Collection
from itertools import count

from tourney.domain.record.match import LONGEST_SLUG
from tourney.domain.text import fold


def match_slug(name: str, date: datetime.date) -> str:
    """Make a match's short name from its name and its date."""
    return slugify(f"{name[:28]} {date}")


def slugify(name: str) -> str:
    """Turn any name into at most 40 lower-case letters, digits and hyphens."""
    return "-".join(filter(None, map(fold, re.split(r"[-–/\s]", name))))[:40].strip("-") or "match"


def free_slug(slug: str, taken: Collection[str]) -> str:
    """Return the slug, with a number added if it is taken."""
    if slug not in taken:
        return slug
    return next(s for n in count(2) if (s := f"{slug[: LONGEST_SLUG - 6]}-{n}") not in taken)
