"""What happens around every request: the Host check, the language, and safe headers."""

import re

from flask import Flask, Response, abort, request, session

from tourney.language import DEFAULT_LANGUAGE, speak
from tourney.web.visit import desk

# A page elsewhere can point a name of its own at 127.0.0.1; it cannot use one of these.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?", re.IGNORECASE)
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"


def install(app: Flask) -> None:
    app.before_request(_admit)
    app.after_request(_protect)


def _admit() -> None:
    speak(DEFAULT_LANGUAGE)
    if not _OWN_HOST.fullmatch(request.headers.get("Host", "")):
        abort(Response("Onbekende host / unknown host\n", 400, mimetype="text/plain"))
    if request.endpoint != "static":
        speak(desk().preferences().language)
        if not session.permanent:
            session.permanent = True


def _protect(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if response.mimetype == "text/html":
        response.headers["Content-Security-Policy"] = _POLICY
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"  # Back must never show old standings
    return response
