"""The form under an import's preview: its questions, and how each table is read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wtforms import BooleanField, RadioField, SelectMultipleField, StringField

from tourney.desk.imports import (
    NUMBERED_FIELDS,
    ColumnChoices,
    Field,
    Header,
    HeaderChoices,
    ImportOptions,
    ImportReport,
    Meaning,
    label_of,
    meaning_of,
    written,
)
from tourney.desk.imports.import_report import FoundTable
from tourney.language import N_, _
from tourney.web.forms.fields import Choice, DeskForm

_IGNORED = "-"  # The choice for a column that is not read.
_OFFERED = {Field.BLOCK: 6, Field.TURN: 30}  # How many of each a column's list offers.
_FIRST_LAST, _LAST_FIRST = "first-last", "last-first"


@dataclass(frozen=True)
class Panel:
    """The controls for all tables that have the same titles, shown for the first of them."""

    header: Header
    names: Sequence[str]
    suffix: str  # This keeps its fields apart from those of other panels.

    def column(self, position: int) -> str:
        return f"column-{position}{self.suffix}"

    @property
    def order(self) -> str:
        return f"order{self.suffix}"


def panels_of(report: ImportReport) -> list[Panel]:
    groups: dict[object, list[FoundTable]] = {}
    for found in report.found:
        groups.setdefault((found.header.key, *found.header.titles), []).append(found)
    return [
        Panel(group[0].header, [found.name for found in group], f"-{index}" if index else "")
        for index, group in enumerate(groups.values())
    ]


class PreviewForm(DeskForm):
    """The choices for an import, with a field for each column and each question of a review."""

    action = StringField()
    has_header = BooleanField(N_("The table has a row of column titles"))
    # The page has a box for each row. A browser sends only the ticked ones, which are few.
    skipped = SelectMultipleField(validate_choice=False)

    @classmethod
    def of(cls, report: ImportReport, fresh: bool = False) -> "PreviewForm":
        """Return the form for this review. A `fresh` one ignores what was posted."""
        fields: dict[str, object] = {}
        for panel in panels_of(report):
            fields |= _panel_fields(report, panel)
        for question in report.questions.values():
            given = report.options.answers.get(question.key, question.default)
            fields[f"answer-{question.key}"] = (
                RadioField(choices=dict(question.options), default=given, validate_choice=False)
                if question.options
                else StringField(default=given)
            )
        fitted = type("FittedPreviewForm", (cls,), fields)
        form: PreviewForm = fitted(fresh=fresh, has_header=_has_titles(report))
        return form

    def options(self, report: ImportReport) -> ImportOptions:
        """Return the options for a trial run, with the layout and the answers in this form."""
        given = {key: self[f"answer-{key}"].data for key in report.questions}
        answers = {
            **report.options.answers,
            **{key: answer for key, answer in given.items() if answer is not None},
        }
        return replace(report.options, layout=self._layout(report), answers=answers, trial=True)

    def _layout(self, report: ImportReport) -> ColumnChoices:
        """Add what the user has changed on the page to the choices that were made before."""
        layout = report.options.layout
        if len(report.found) == 1:
            header = report.found[0].header
            if "sheet" in self and self["sheet"].data != header.sheet:
                return ColumnChoices(self["sheet"].data)
            layout = replace(layout, sheet=header.sheet if "sheet" in self else "")
            if self.has_header.data != _has_titles(report):
                return ColumnChoices(layout.sheet, has_header=self.has_header.data)
        by_header = dict(layout.by_header)
        for panel in panels_of(report):
            earlier = by_header.get(panel.header.key, HeaderChoices())
            by_header[panel.header.key] = earlier.overruled_by(self._changes_in(panel))
        ticked = set(self.skipped.data or ())
        rows = {
            row.address: not row.is_read
            for found in report.found
            for row in (found.table.rows if found.table else ())
            if (row.address in ticked) == row.is_read
        }
        return replace(layout, by_header=by_header, rows={**layout.rows, **rows})

    def _changes_in(self, panel: Panel) -> HeaderChoices:
        columns = {
            column.key: meaning_of(chosen)
            for column in panel.header.columns
            if (chosen := self[panel.column(column.position)].data) != _value_of(column.meaning)
        }
        order = self[panel.order].data if panel.order in self else _order_of(panel.header)
        surname_first = None if order == _order_of(panel.header) else order == _LAST_FIRST
        return HeaderChoices(columns, surname_first=surname_first)


def _panel_fields(report: ImportReport, panel: Panel) -> dict[str, object]:
    header = panel.header
    fields: dict[str, object] = {
        panel.column(column.position): Choice(
            "", choices=_meanings(report, column.meaning), default=_value_of(column.meaning)
        )
        for column in header.columns
    }
    if header.has_whole_names:
        orders = {
            _FIRST_LAST: _("An Peeters: first name first"),
            _LAST_FIRST: _("Peeters An: surname first"),
        }
        fields[panel.order] = Choice(
            N_("Order of the names"), choices=orders, default=_order_of(header)
        )
    if header.sheets[1:]:
        sheets = {name: name for name in header.sheets}
        fields["sheet"] = Choice(N_("Worksheet"), choices=sheets, default=header.sheet)
    return fields


def _has_titles(report: ImportReport) -> bool:
    return any(found.header.titles for found in report.found)


def _order_of(header: Header) -> str:
    return _LAST_FIRST if header.surname_first else _FIRST_LAST


def _value_of(meaning: Meaning | None) -> str:
    return written(meaning) if meaning else _IGNORED


def _meanings(report: ImportReport, chosen: Meaning | None) -> dict[str, str]:
    """Return the choices for what a column holds. Its present meaning is always among them."""
    offered = [
        (kind, n)
        for kind in sorted(Field, key=NUMBERED_FIELDS.__contains__)
        if report.shape and kind in report.shape.uses
        for n in (range(1, _OFFERED[kind] + 1) if kind in NUMBERED_FIELDS else [0])
    ]
    named = {written(meaning): label_of(meaning) for meaning in filter(None, (*offered, chosen))}
    return {_IGNORED: _("(ignore)")} | named
