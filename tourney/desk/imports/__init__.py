"""Importing files. Each import is all or nothing, and can be previewed first."""

from tourney.desk.imports.reviews import ImportOptions, ImportReport, Question
from tourney.exchange.headers import NUMBERED_FIELDS, Field, Meaning, meaning_of, written
from tourney.exchange.layouts import ColumnChoices

__all__ = [
    "NUMBERED_FIELDS",
    "ColumnChoices",
    "Field",
    "ImportOptions",
    "ImportReport",
    "Meaning",
    "Question",
    "meaning_of",
    "written",
]
