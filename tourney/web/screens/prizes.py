"""The screen for a match's prizes."""

from functools import partial

from flask import g

from tourney.desk.results import prize_giving, prize_lists
from tourney.games.game import Game
from tourney.web import prize_pages
from tourney.web.current import MatchBlueprint, desk
from tourney.web.responses import Answer

blueprint = MatchBlueprint("prizes", Game)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    return prize_pages.show(_giving(), partial(prize_lists.save_for_match, desk(), g.slug))


@blueprint.get("/list.<any(pdf, xlsx):extension>")
def document(extension: str) -> Answer:
    return prize_pages.send_list(_giving(), extension)


@blueprint.get("/certificates.pdf")
def certificates() -> Answer:
    return prize_pages.send_certificates(_giving())


def _giving() -> prize_giving.PrizeGiving:
    return prize_giving.for_match(desk(), g.slug)
