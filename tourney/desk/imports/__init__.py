"""Importing files. Each import is all or nothing, and can be previewed first."""

from tourney.desk.imports.import_report import ImportOptions, ImportReport
from tourney.desk.imports.questions import Question
from tourney.exchange.tables.choices import ColumnChoices, HeaderChoices
from tourney.exchange.tables.headers import Header
from tourney.exchange.tables.titles import (
    NUMBERED_FIELDS,
    Field,
    Meaning,
    label_of,
    meaning_of,
    written,
)

__all__ = [
    "NUMBERED_FIELDS",
    "ColumnChoices",
    "Field",
    "Header",
    "HeaderChoices",
    "ImportOptions",
    "ImportReport",
    "Meaning",
    "Question",
    "label_of",
    "meaning_of",
    "written",
]
