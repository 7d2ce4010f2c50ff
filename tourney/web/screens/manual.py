"""The manual, for anyone at the desk or in the hall.

An address mirrors its file's path in docs/, so the links in a page work as they are written.
"""

from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for

from tourney.domain.devices import Role
from tourney.language import speak, spoken
from tourney.refusal import Refusal
from tourney.web.access import open_to
from tourney.web.manual import book
from tourney.web.responses import Answer

blueprint = Blueprint("manual", __name__, url_prefix="/help")

# We name these ourselves, because Windows takes them from its registry, where they may be wrong.
_MEDIA_TYPES = {".png": "image/png", ".json": "application/json"}


@blueprint.get("/")
@open_to(Role.STRANGER, Role.CLERK, Role.SCREEN)
def find() -> Answer:
    """Go to the section for the screen in the query, or else to the front page.

    Looking it up here, and not in the link, spares every other page the reading of the manual.
    """
    screen, occasion = request.args.get("screen", ""), request.args.get("occasion", "")
    path, anchor = book.section_for(screen, occasion, spoken()) or (book.front_page(spoken()), None)
    return redirect(url_for(".show", path=path, _anchor=anchor))


@blueprint.get("/<path:path>")
@open_to(Role.STRANGER, Role.CLERK, Role.SCREEN)
def show(path: str) -> Answer:
    """Show a page, wholly in its own language, or send a file that a page refers to."""
    file = book.files().get(path) or abort(404)
    if file.suffix != ".md":
        return send_file(file, _MEDIA_TYPES.get(file.suffix))
    speak(book.language_of(path))
    return render_template(
        "manual/show.html", path=path, page=book.page_at(path), contents=book.contents(spoken())
    )


@blueprint.errorhandler(Refusal)
def _answer_without_the_database(_refusal: Refusal) -> Answer:
    """Answer although the settings could not be read, for that is when help is needed most."""
    return show(**request.view_args) if request.view_args else find()
