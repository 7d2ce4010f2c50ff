"""The read-only screen for a projector: the seating, or the last list that was read out."""

from flask import Blueprint

from tourney.desk import hall_screen, matches
from tourney.desk.printing.standings import heading
from tourney.domain.devices import Role
from tourney.web.access import open_to
from tourney.web.visit import Answer, desk, hall, hall_slug, page

blueprint = Blueprint("hall_screen", __name__)


@blueprint.get("/hall-screen")
@open_to(Role.SCREEN)
def show() -> Answer:
    hall().has_screen = True
    slug = hall_slug()
    released = hall_screen.released(desk(), slug) if slug and not hall().shows_seating else []
    if released:
        bulletin = released[-1]
        return page("hall_screen/standings.html", bulletin=bulletin, heading=heading(bulletin))
    return page("hall_screen/seating.html", record=matches.frame(desk(), slug) if slug else None)
