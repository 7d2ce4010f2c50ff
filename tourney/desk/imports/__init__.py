"""Importing files. Each import is all or nothing, and can be previewed first."""

from tourney.desk.imports.reviews import ImportOptions, ImportReport, Question
from tourney.exchange.tables.headers import ColumnChoices
from tourney.exchange.tables.titles import NUMBERED_FIELDS, Field, Meaning, meaning_of, written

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
