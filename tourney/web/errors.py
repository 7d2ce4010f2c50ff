"""A calm page for whatever goes wrong outside a form."""

from flask import Flask, render_template
from werkzeug.exceptions import HTTPException

from tourney.desk import too_large
from tourney.language import _
from tourney.refusal import Refusal


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, lambda refusal: _page(refusal, 422))
    app.register_error_handler(HTTPException, _http_error)


def _http_error(error: HTTPException) -> HTTPException | tuple[str, int]:
    status = error.code or 500
    if status == 413:
        return _page(Refusal(too_large()), status)
    if status < 500:
        return _page(Refusal(_("This page does not exist.")), status)
    reason = _("Something went wrong in Tourney. All that was saved is safe. Please try again.")
    return _page(Refusal(reason), status)


def _page(refusal: Refusal, status: int) -> tuple[str, int]:
    return render_template("error.html", refusal=refusal), status
