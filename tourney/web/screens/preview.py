"""The preview of what an import would do. Screens that import a file lead here."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from flask import Blueprint, current_app, g, redirect, url_for

from tourney.desk.imports import (
    ImportOptions,
    ImportReport,
)
from tourney.desk.imports.read_results import season_grids
from tourney.language import _
from tourney.refusal import NeedsInput, Refusal
from tourney.web.forms.preview import PreviewForm, panels_of
from tourney.web.responses import Answer, attempt, done, page

blueprint = Blueprint("preview", __name__, url_prefix="/preview")

_MOST_WAITING = 6  # Only this many of the latest previews are kept.


@dataclass
class PendingImport:
    """An import that waits for confirmation, in memory only. Nothing is stored until then."""

    run: Callable[[ImportOptions], ImportReport]
    back: str
    onward: str
    options: ImportOptions = field(
        default_factory=lambda: ImportOptions(trial=True, is_previewed=True)
    )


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
    report = waiting.run(waiting.options)
    form = PreviewForm.of(report)

    def go_on() -> ImportReport:
        if form.action.data == "look":  # The page stays, so the options that it shows must too.
            return waiting.run(form.options(report))
        waiting.options = form.options(report)
        is_trial = form.action.data != "import"
        return waiting.run(replace(waiting.options, trial=is_trial, seen=form.seen))

    if outcome := attempt(form, go_on):
        if outcome.is_stored:
            return done(outcome.receipt(), waiting.onward)
        if form.action.data == "look" and _asks_more(outcome, report):
            return "", 204
        if not outcome.options.trial:
            g.refusal = NeedsInput(_why_not(outcome))
        report, form = outcome, PreviewForm.of(outcome, fresh=True)
    form.revision.data = report.revision
    return page(
        "preview/show.html",
        form=form,
        report=report,
        panels=panels_of(report),
        grids=season_grids(report.results),
        back=waiting.back,
    )


def _all_waiting() -> dict[str, PendingImport]:
    by_token: dict[str, PendingImport] = current_app.extensions.setdefault("waiting", {})
    return by_token


def _asks_more(outcome: ImportReport, shown: ImportReport) -> bool:
    """Whether there is a question that the page lacks, so that renewing its outcome will not do."""
    asked = {(question.key, question.text) for question in shown.questions.values()}
    return any((one.key, one.text) not in asked for one in outcome.questions.values())


def _why_not(report: ImportReport) -> str:
    if report.wrong:
        return _("Nothing was imported, because of what is wrong.")
    if report.unanswered:
        return _("Nothing was imported yet. Answer each question first.")
    return _("Nothing was imported yet: the preview has changed. Look at it, and import again.")
