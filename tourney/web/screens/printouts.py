"""The screen that prints the seating, the sheets and the strips.

They are fetched by GET, which changes nothing except Tourney's note of what was printed.
"""

from collections.abc import Sequence

from flask import g, request, url_for
from wtforms import Form

from tourney.desk.hall import phones
from tourney.desk.lineup import reprints
from tourney.desk.lineup.lineup_changes import lineup_revision
from tourney.desk.printing.plain_lists import seating_report
from tourney.desk.printing.score_papers import blank_papers, named_papers, parse_sets
from tourney.domain.record.match_record import MatchRecord
from tourney.games.cell_game import CellGame
from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.web.current import MatchBlueprint, desk, number_in_query, record
from tourney.web.forms.fields import FIGURE, DeskForm, Parsed, Whole
from tourney.web.responses import Answer, attempt, done, page, send_document

blueprint = MatchBlueprint("printouts", CellGame, path="paper")


class ReprintForm(Form):
    """The cell whose papers are to be printed again."""

    cell = Whole(N_("Cell"))


class BlankForm(Form):
    """The number of blank sets to print."""

    sets = Parsed(N_("Number of cells"), parse_sets, render_kw=FIGURE)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    dismiss, cell = DeskForm("dismiss"), number_in_query("corrected")
    if receipt := attempt(
        dismiss, lambda: reprints.note_corrected_by_hand(desk(), g.slug, cell, dismiss.seen)
    ):
        is_typing = request.form.get("onward") == "entry"
        return done(receipt, url_for("entry.show" if is_typing else "draw.show"))
    reprint, blank = ReprintForm(request.args), BlankForm(request.args)
    try:
        if "cell" in request.args and reprint.validate():
            return _papers([reprint.cell.value], _("Cell {cell}", cell=reprint.cell.value))
        if "sets" in request.args and blank.validate():
            secret_of = phones.secrets_for_printing(desk(), g.slug)
            papers = blank_papers(record().match, secret_of, blank.sets.value)
            reprints.note_blank_sets(desk(), record())
            return send_document(papers, _("Blank sets"))
    except Refusal as refusal:
        g.refusal = refusal
    return page("printouts/show.html", record=record(), reprint=reprint, blank=blank)


@blueprint.get("/seating.pdf")
def seating() -> Answer:
    answer = send_document(seating_report(record()), _("Seating"))
    reprints.note_seating(desk(), record())
    return answer


@blueprint.get("/sheets.pdf")
def sheets() -> Answer:
    return _papers(None, _("Sheets and strips"))


@blueprint.get("/outdated.pdf")
def outdated() -> Answer:
    """Send the papers of the cells that are out of date, or of all cells if none is."""
    return _papers(reprints.outdated(desk(), g.slug) or None, _("Sheets and strips"))


@blueprint.app_template_global()
def dismiss_form(shown: MatchRecord) -> DeskForm:
    """Return the form that dismisses the notice of outdated papers, which any page can show."""
    return DeskForm("dismiss", fresh=True, revision=lineup_revision(shown))


def _papers(cells: Sequence[int] | None, title: str) -> Answer:
    """Send the papers of these cells, or of all for None, and note that they were printed."""
    secret_of = phones.secrets_for_printing(desk(), g.slug)
    answer = send_document(named_papers(record(), secret_of, cells), title)
    reprints.note_papers(desk(), record(), cells)
    return answer
