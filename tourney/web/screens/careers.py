"""A player's own page."""

from flask import Blueprint, request

from tourney.desk import careers
from tourney.desk.printing.careers import career_report
from tourney.desk.printing.charts import form_chart
from tourney.desk.printing.output import Format
from tourney.web.visit import Answer, desk, page, send_document

blueprint = Blueprint("careers", __name__, url_prefix="/players/<player_id>")


@blueprint.get("/")
def show(player_id: str) -> Answer:
    career = careers.look(desk(), player_id)
    report, chart = career_report(career), form_chart(career)
    return page("careers/show.html", player=career.player, report=report, chart=chart)


@blueprint.get("/results.<any(pdf, xlsx):extension>")
def document(player_id: str, extension: str) -> Answer:
    report = career_report(careers.look(desk(), player_id), "reverse" in request.args)
    return send_document(report, report.heading.title, Format(extension))
