"""The screen for a competition's prizes."""

from functools import partial

from flask import Blueprint

from tourney.desk.results import prize_giving, prize_lists
from tourney.web import prize_pages
from tourney.web.current import competition_in_query, desk
from tourney.web.responses import Answer

blueprint = Blueprint("competition_prizes", __name__, url_prefix="/seasons/prizes")


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    return prize_pages.show(
        _giving(), partial(prize_lists.save_for_competition, desk(), competition_in_query())
    )


@blueprint.get("/list.<any(pdf, xlsx):extension>")
def document(extension: str) -> Answer:
    return prize_pages.send_list(_giving(), extension)


@blueprint.get("/certificates.pdf")
def certificates() -> Answer:
    return prize_pages.send_certificates(_giving())


def _giving() -> prize_giving.PrizeGiving:
    return prize_giving.for_competition(desk(), competition_in_query())
