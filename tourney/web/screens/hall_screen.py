"""The read-only screen for a projector: the seating, a list, the awaited cells or the board."""

from flask import Blueprint

from tourney.desk import matches
from tourney.desk.hall import hall_plan, hall_screen, phones
from tourney.desk.hall.hall_plan import Programme
from tourney.desk.hall.phones import HandingIn
from tourney.desk.printing.short_list import short_list
from tourney.desk.results.day_standings import DayStandings, last_list_of
from tourney.desk.results.lists import StandingsList
from tourney.domain.checking.progress import cells_without_a_sheet
from tourney.domain.devices import Role
from tourney.web.access import open_to
from tourney.web.current import desk, hall, hall_slug
from tourney.web.hall.listeners import qr_code
from tourney.web.responses import Answer, page
from tourney.web.screens.board import board_for_the_hall

blueprint = Blueprint("hall_screen", __name__)


@blueprint.get("/hall-screen")
@open_to(Role.SCREEN)
def show() -> Answer:
    hall().is_screen_in_use = True
    slug, programme = hall_slug(), hall_plan.programme(desk())
    if slug and programme is Programme.BOARD:
        return board_for_the_hall(slug)
    listing = hall_screen.showing(desk(), slug) if slug and programme is Programme.LISTS else None
    handing_in = phones.state_of(desk(), slug) if slug else None
    if slug and (programme is Programme.AWAITED or _is_in_a_break(programme, handing_in, listing)):
        return _awaited(slug, handing_in)
    if listing:
        heading, short_lines = short_list(listing)
        return page("hall_screen/standings.html", heading=heading, short_lines=short_lines)
    return page("hall_screen/seating.html", record=matches.outline(desk(), slug) if slug else None)


def _is_in_a_break(
    programme: Programme, handing_in: HandingIn | None, listing: StandingsList | DayStandings | None
) -> bool:
    """Whether a block is open for the phones, and its list has not been read out yet."""
    if programme is not Programme.LISTS or not (handing_in and handing_in.block):
        return False
    return listing is None or last_list_of(listing).standings.after < handing_in.block.last


def _awaited(slug: str, handing_in: HandingIn | None) -> Answer:
    record = matches.crosscheck(desk(), slug).record
    block = handing_in.block if handing_in and handing_in.block else record.current_block
    address = hall().address_for_cells if handing_in else ""
    return page(
        "hall_screen/awaited.html",
        record=record,
        block=block,
        awaited=cells_without_a_sheet(record, block),
        address=address,
        qr=qr_code,
    )
