"""Importing files. Each import is all or nothing, and can be previewed first."""

from tourney.desk.imports.reviews import ImportOptions, Question, Review
from tourney.exchange.headers import NUMBERED_FIELDS, Field, Meaning, meaning_of, written
from tourney.exchange.layouts import Layout

__all__ = [
    "NUMBERED_FIELDS",
    "Field",
    "ImportOptions",
    "Layout",
    "Meaning",
    "Question",
    "Review",
    "meaning_of",
    "written",
]
