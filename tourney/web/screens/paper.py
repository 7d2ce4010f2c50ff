"""The paper for the hall. These forms change nothing, so they are sent by GET."""

from flask import g, request
from wtforms import Form

from tourney.desk.printing.lists import seating_report
from tourney.desk.printing.score_papers import blank_papers, named_papers, parse_sets
from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.web.fields import FIGURE, Parsed, Whole
from tourney.web.visit import Answer, match_blueprint, page, record, send_document

blueprint = match_blueprint("paper")


class ReprintForm(Form):
    cell = Whole(N_("Cell"))


class BlankForm(Form):
    sets = Parsed(N_("Number of cells"), parse_sets, render_kw=FIGURE)


@blueprint.get("/")
def show() -> Answer:
    reprint, blank = ReprintForm(request.args), BlankForm(request.args)
    try:
        if "cell" in request.args and reprint.validate():
            cell = reprint.cell.value
            return send_document(named_papers(record(), cell), _("Cell {cell}", cell=cell))
        if "sets" in request.args and blank.validate():
            return send_document(blank_papers(record().match, blank.sets.value), _("Blank sets"))
    except Refusal as refusal:
        g.refusal = refusal
    return page("paper/show.html", record=record(), reprint=reprint, blank=blank)


@blueprint.get("/seating.pdf")
def seating() -> Answer:
    return send_document(seating_report(record()), _("Seating"))


@blueprint.get("/sheets.pdf")
def sheets() -> Answer:
    return send_document(named_papers(record()), _("Sheets and strips"))
