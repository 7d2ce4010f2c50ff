"""The read-only screen for a projector: the seating, a list that was read out, or the board."""

from flask import Blueprint

from tourney.desk import hall_screen, matches
from tourney.desk.printing.standings import heading
from tourney.domain.devices import Role
from tourney.web.access import open_to
from tourney.web.hall.state import Programme
from tourney.web.screens.board import board_for_the_hall
from tourney.web.visit import Answer, desk, hall, hall_slug, page

blueprint = Blueprint("hall_screen", __name__)


@blueprint.get("/hall-screen")
@open_to(Role.SCREEN)
def show() -> Answer:
    hall().has_screen = True
    slug, programme = hall_slug(), hall().programme
    if slug and programme is Programme.BOARD:
        return board_for_the_hall(slug)
    if slug and programme is Programme.LISTS and (bulletin := hall_screen.showing(desk(), slug)):
        return page("hall_screen/standings.html", bulletin=bulletin, heading=heading(bulletin))
    return page("hall_screen/seating.html", record=matches.frame(desk(), slug) if slug else None)
