"""The manual, whole at the desk, and one section at a time for a device in the hall.

An address mirrors its file's path in docs/, so the links in a page work as they are written.
"""

from flask import Blueprint, abort, g, redirect, render_template, request, send_file, url_for

from tourney.domain.devices import Role
from tourney.language import current_language, set_language
from tourney.web.access import is_open_to, open_to
from tourney.web.manual import book
from tourney.web.manual.page import Section
from tourney.web.responses import Answer

blueprint = Blueprint("manual", __name__, url_prefix="/help")

# We name these ourselves, because Windows takes them from its registry, where they may be wrong.
_MEDIA_TYPES = {".png": "image/png", ".json": "application/json"}


@blueprint.get("/")
@open_to(Role.STRANGER, Role.CLERK, Role.SCREEN, Role.CELL)
def find() -> Answer:
    """Go to the section for the screen in the query, or else to the front page.

    Looking it up here, and not in the link, spares every other page the reading of the manual.
    """
    screen, variant = request.args.get("screen", ""), request.args.get("variant", "")
    found = book.section_for(screen, variant, current_language())
    path, section = found or (book.front_page(current_language()), None)
    if g.role is not Role.SECRETARY:
        return _excerpt(screen, section)
    return redirect(url_for(".show", path=path, _anchor=section.anchor if section else None))


@blueprint.get("/<path:path>")
def show(path: str) -> Answer:
    """Show a page, wholly in its own language, or send a file that a page refers to."""
    file = book.files().get(path) or abort(404)
    if file.suffix != ".md":
        return send_file(file, _MEDIA_TYPES.get(file.suffix))
    set_language(book.language_of(path))
    return render_template(
        "manual/show.html",
        path=path,
        page=book.page_at(path),
        contents=book.contents(current_language()),
    )


def _excerpt(screen: str, section: Section | None) -> Answer:
    """Show a device the section alone, if it is about a screen that the device can come to."""
    if section is None or not (screen == "error" or is_open_to(g.role, screen)):
        abort(403)
    return render_template("manual/excerpt.html", section=section)
