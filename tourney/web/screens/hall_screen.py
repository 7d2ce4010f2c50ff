"""The read-only screen for a projector: the seating, a list that was read out, or the board."""

from flask import Blueprint

from tourney.desk import matches
from tourney.desk.hall import hall_screen
from tourney.desk.printing.standings import heading
from tourney.domain.devices import Role
from tourney.web.access import open_to
from tourney.web.current import desk, hall, hall_slug
from tourney.web.hall.state import Programme
from tourney.web.responses import Answer, page
from tourney.web.screens.board import board_for_the_hall

blueprint = Blueprint("hall_screen", __name__)


@blueprint.get("/hall-screen")
@open_to(Role.SCREEN)
def show() -> Answer:
    hall().is_screen_in_use = True
    slug, programme = hall_slug(), hall().programme
    if slug and programme is Programme.BOARD:
        return board_for_the_hall(slug)
    if slug and programme is Programme.LISTS and (listing := hall_screen.showing(desk(), slug)):
        return page("hall_screen/standings.html", listing=listing, heading=heading(listing))
    return page("hall_screen/seating.html", record=matches.outline(desk(), slug) if slug else None)
