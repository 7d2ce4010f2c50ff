"""Open pages follow what others save. static/pulse.js asks, with the version that it has."""

from flask import Flask, Response, g, request, session
from flask.typing import ResponseReturnValue

from tourney.desk import revision_of
from tourney.web.current import desk, hall

SEEN = "X-Seen"


def install(app: Flask) -> None:
    app.before_request(_answer_if_unchanged)
    app.after_request(_tell_version)
    app.jinja_env.globals["is_following"] = is_following


def is_following() -> bool:
    """Whether a page is asking by itself. Then it must not take a receipt meant for another."""
    return SEEN in request.headers


def version() -> str:
    """Changes with anything that a page shows."""
    holders = hall().claims.holders(g.get("slug") or session.get("slug", ""))
    state = (hall().is_open, hall().has_screen, hall().slug, desk().snapshotter.warnings)
    return revision_of((desk().version(), holders, state))


def _answer_if_unchanged() -> ResponseReturnValue | None:
    """The version is read before the page is, so that no save can fall between the two."""
    # The entry screen's pulse has more to do first, and compares versions itself.
    if request.method == "GET" and request.endpoint not in ("static", "entry.stub", "entry.pulse"):
        g.version = version()
        if request.headers.get(SEEN) == g.version:
            return "", 204
    return None


def _tell_version(response: Response) -> Response:
    if "version" in g:
        response.headers["X-Version"] = g.version
    return response
