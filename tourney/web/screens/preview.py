"""The preview of what an import would do. Screens that import a file lead here."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from flask import Blueprint, current_app, g, redirect, url_for
from wtforms import BooleanField, RadioField, StringField

from tourney.desk.imports import (
    NUMBERED_FIELDS,
    ColumnChoices,
    Field,
    ImportOptions,
    ImportReport,
    Meaning,
    meaning_of,
    written,
)
from tourney.language import N_, _
from tourney.refusal import NeedsInput, Refusal
from tourney.web.forms.fields import Choice, DeskForm
from tourney.web.responses import Answer, attempt, done, page

blueprint = Blueprint("preview", __name__, url_prefix="/preview")

_MOST_WAITING = 6  # Only this many of the latest previews are kept.
_IGNORED = "-"  # The choice for a column that is not read.
_OFFERED = {Field.BLOCK: 6, Field.TURN: 30}  # How many of each a column's list offers.
_FIELDS = {
    Field.ID: N_("Tourney's id"),
    Field.NUMBER: N_("Member number"),
    Field.NAME: N_("Name"),
    Field.FIRST_NAME: N_("First name"),
    Field.PARTICLE: N_("Particle (van, de)"),
    Field.LAST_NAME: N_("Last name"),
    Field.CLUB: N_("Club"),
    Field.CATEGORY: N_("Category"),
    Field.STRENGTH: N_("Strength"),
    Field.TOTAL: N_("Total"),
    Field.BLOCK: N_("Block {n}"),
    Field.TURN: N_("Turn {n}"),
    Field.TURN_NUMBER: N_("Turn"),
    Field.LETTERS: N_("Letters"),
    Field.WORD: N_("Word"),
    Field.SQUARE: N_("Square"),
    Field.DIRECTION: N_("Direction"),
}


@dataclass
class PendingImport:
    """An import that waits for confirmation, in memory only. Nothing is stored until then."""

    run: Callable[[ImportOptions], ImportReport]
    back: str
    onward: str
    options: ImportOptions = field(default_factory=lambda: ImportOptions(trial=True))


class PreviewForm(DeskForm):
    """The choices for an import, with a field for each column and each question of a review."""

    action = StringField()
    has_header = BooleanField(N_("The table has a row of column titles"))

    @classmethod
    def of(cls, review: ImportReport, fresh: bool = False) -> "PreviewForm":
        """Return the form for this review. A `fresh` one ignores what was posted."""
        fields: dict[str, object] = {}
        if header := review.header:
            for column in header.columns:
                chosen = written(column.meaning) if column.meaning else _IGNORED
                choices = _meanings(review, column.meaning)
                fields[f"column-{column.position}"] = Choice("", choices=choices, default=chosen)
            if header.sheets[1:]:
                sheets = {name: name for name in header.sheets}
                fields["sheet"] = Choice(N_("Worksheet"), choices=sheets, default=header.sheet)
        for question in review.questions:
            fields[f"answer-{question.key}"] = RadioField(
                choices=dict(question.options),
                default=review.answer_to(question),
                validate_choice=False,
            )
        fitted = type("FittedPreviewForm", (cls,), fields)
        form: PreviewForm = fitted(fresh=fresh, has_header=review.options.layout.has_header)
        return form

    def options(self, review: ImportReport) -> ImportOptions:
        """Return the options for a trial run, with the layout and the answers in this form."""
        given = {question.key: self[f"answer-{question.key}"].data for question in review.questions}
        answers = {
            **review.options.answers,
            **{key: answer for key, answer in given.items() if answer},
        }
        return ImportOptions(self._layout(review), answers, trial=True)

    def _layout(self, review: ImportReport) -> ColumnChoices:
        header, layout = review.header, review.options.layout
        if header is None:
            return layout
        sheet = self["sheet"].data if "sheet" in self else header.sheet
        if sheet != header.sheet or self.has_header.data != layout.has_header:
            return ColumnChoices(sheet, has_header=self.has_header.data)
        chosen = {
            column.position: self[f"column-{column.position}"].data for column in header.columns
        }
        meanings = {position: meaning_of(text) for position, text in chosen.items()}
        return replace(layout, sheet=sheet, by_position=meanings)


def propose(
    run: Callable[[ImportOptions], ImportReport], back: str, onward: str | None = None
) -> Answer:
    """Keep an import waiting, and redirect to its preview.

    `run` does the import, or a trial of it. The preview links to `back`, and after the import it
    leads to `onward`, or else to `back`.
    """
    token, waiting = secrets.token_hex(8), _all_waiting()
    waiting[token] = PendingImport(run, back, onward or back)
    for old in list(waiting)[:-_MOST_WAITING]:
        waiting.pop(old, None)
    return redirect(url_for("preview.show", token=token), 303)


@blueprint.route("/<token>", methods=["GET", "POST"])
def show(token: str) -> Answer:
    waiting = _all_waiting().get(token)
    if waiting is None:
        raise Refusal(_("This preview is no longer here. Please choose the file again."))
    review = waiting.run(waiting.options)
    form = PreviewForm.of(review)

    def go_on() -> ImportReport:
        waiting.options = form.options(review)
        is_trial = form.action.data != "import"
        return waiting.run(replace(waiting.options, trial=is_trial, seen=form.seen))

    if outcome := attempt(form, go_on):
        if outcome.is_stored:
            return done(outcome.receipt(), waiting.onward)
        if not outcome.options.trial:
            g.refusal = NeedsInput(_why_not(outcome))
        review, form = outcome, PreviewForm.of(outcome, fresh=True)
    form.revision.data = review.revision
    return page("preview/show.html", form=form, review=review, back=waiting.back)


def _all_waiting() -> dict[str, PendingImport]:
    by_token: dict[str, PendingImport] = current_app.extensions.setdefault("waiting", {})
    return by_token


def _why_not(review: ImportReport) -> str:
    if review.wrong:
        return _("Nothing was imported, because of what is wrong.")
    if review.unanswered:
        return _("Nothing was imported yet. Answer each question first.")
    return _("Nothing was imported yet: the preview has changed. Look at it, and import again.")


def _meanings(review: ImportReport, chosen: Meaning | None) -> dict[str, str]:
    """Return the choices for what a column holds. Its present meaning is always among them."""
    offered = [
        (kind, n)
        for kind in _FIELDS
        if review.shape and kind in review.shape.uses
        for n in (range(1, _OFFERED[kind] + 1) if kind in NUMBERED_FIELDS else [0])
    ]
    named = {
        written(meaning): _(_FIELDS[meaning[0]], n=meaning[1])
        for meaning in filter(None, (*offered, chosen))
    }
    return {_IGNORED: _("(ignore)")} | named
