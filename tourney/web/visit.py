"""What every view needs: the desk, the match in the address, and ways to answer."""

import io
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

from flask import (
    Blueprint,
    abort,
    current_app,
    flash,
    g,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from tourney.desk import Desk, Receipt, Stale, matches
from tourney.desk.printing.groupings import View
from tourney.desk.printing.output import Document, Format, Linked, render
from tourney.domain.crosscheck import CrossCheck
from tourney.domain.match import GameKind, Match
from tourney.domain.record import MatchRecord
from tourney.language import _
from tourney.refusal import Refusal
from tourney.web.hall.state import Hall

T = TypeVar("T")

Answer = ResponseReturnValue

# Named here: Windows takes them from its registry, where they may be anything.
_MEDIA_TYPES = {
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "json": "application/json",
    "db": "application/octet-stream",
    "zip": "application/zip",
}
_MOST_TO_FLASH = 1500  # characters; a flashed message travels in the cookie


def desk() -> Desk:
    """For a device, one that signs with its name."""
    found: Desk = g.get("desk") or current_app.config["DESK"]
    return found


def clerk() -> str:
    name: str = desk().clerk or g.preferences.clerk
    return name


def hall() -> Hall:
    found: Hall = current_app.config["HALL"]
    return found


def hall_match() -> Match | None:
    """The only match that devices have to do with."""
    if "hall_match" not in g:
        g.hall_match = matches.nearest(desk(), hall().slug, hall().slug_in_use)
        if g.hall_match and hall().is_in_use:
            hall().slug_in_use = g.hall_match.slug
    found: Match | None = g.hall_match
    return found


def hall_slug() -> str | None:
    return match.slug if (match := hall_match()) else None


def match_blueprint(name: str, *kinds: GameKind) -> Blueprint:
    """Its views find the match's short name in `g.slug`, and `url_for` fills it in.

    They are for Malino, unless other games are named.
    """
    blueprint = Blueprint(name, __name__, url_prefix=f"/matches/<slug>/{name}")

    @blueprint.url_value_preprocessor
    def take_slug(_endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.slug, g.kinds = (values or {}).pop("slug"), kinds or [GameKind.MALINO]

    @blueprint.url_defaults
    def give_slug(_endpoint: str, values: dict[str, Any]) -> None:
        values.setdefault("slug", g.get("slug"))

    return blueprint


def crosscheck() -> CrossCheck:
    """The match in the address, read once a request."""
    if "crosscheck" not in g:
        g.crosscheck = matches.crosscheck(desk(), g.slug)
    found: CrossCheck = g.crosscheck
    found.record.match.require(*g.get("kinds", GameKind))
    return found


def record() -> MatchRecord:
    return crosscheck().record


def number_in_query(name: str) -> int | None:
    text = request.args.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 9):
        abort(404)
    return None if text is None else int(text)


def turn_in_query() -> int:
    """The turn after which standings are wanted: by default, the break that the hall is in."""
    after = number_in_query("after")
    if after is None:
        return record().match.turns if record().official else record().current_block.last
    return after


def view_in_query() -> View:
    try:
        return View(request.args.get("by", View.PLAYERS))
    except ValueError:
        abort(404)


def link_to(text: Linked) -> str:
    if text.kind == "player":
        return url_for("careers.show", player_id=text.key)
    return url_for("standings.show", slug=text.key)


def attempt(form: FlaskForm, action: Callable[[], T]) -> T | None:
    """Run the action if this form was sent and is sound. If not, the page will show why."""
    if not form.validate_on_submit():
        if form.is_submitted():
            g.refusal = _unsound(form)
        return None
    try:
        return action()
    except Refusal as refusal:
        g.refusal = refusal
        if isinstance(refusal, Stale) and "revision" in form:
            form["revision"].data = refusal.revision
        return None
    finally:
        g.pop("crosscheck", None)


def is_confirmed() -> bool:
    """Whether this form comes back with a yes to the Confirmation that it met."""
    return "confirmed" in request.form


def done(receipt: Receipt, onward: str) -> Answer:
    """Go on to the next page, and show the receipt there."""
    g.done = receipt, onward
    if len(repr(receipt)) > _MOST_TO_FLASH:
        g.receipt = receipt
        return render_template("receipt.html", onward=onward)
    if receipt.summary:  # else the next page speaks for itself
        flash(asdict(receipt))  # type: ignore[arg-type]  # Flask takes whatever JSON can hold
    return redirect(onward, 303)


def page(template: str, **context: object) -> Answer:
    return render_template(template, **context), 422 if "refusal" in g else 200


def send(content: bytes, name: str, extension: str) -> Answer:
    """A PDF opens in the browser, to be printed; anything else is saved."""
    return send_file(
        io.BytesIO(content),
        mimetype=_MEDIA_TYPES[extension],
        as_attachment=extension != "pdf",
        download_name=f"{name}.{extension}",
    )


def send_document(document: Document, title: str, form: Format = Format.PDF) -> Answer:
    name = "-".join(filter(None, (g.get("slug"), matches.slug_for(title))))
    return send(render(document, form), name, form)


def _unsound(form: FlaskForm) -> Refusal:
    if "csrf_token" in form.errors:
        return Refusal(_("Not saved: this page was out of date. Please send it again."))
    return Refusal(_("Not saved. Please correct what is marked."))
