"""Putting the Flask application together."""

import hashlib
import time
from collections.abc import Sequence

from flask import Flask
from jinja2 import StrictUndefined

from tourney import language
from tourney.desk import LARGEST_FILE, Desk, phrases
from tourney.desk.system_clock import clock_warnings
from tourney.refusal import Confirmation, Query
from tourney.resources import resource_folder
from tourney.web import errors, following, guards, steps, visit
from tourney.web.hall.state import Hall
from tourney.web.repeats import Repeats
from tourney.web.screens import (
    board,
    careers,
    checkin,
    closing,
    crosscheck,
    draw,
    entry,
    hall,
    hall_screen,
    home,
    identities,
    join,
    leader,
    lineup,
    match,
    old_result,
    paper,
    papers,
    players,
    preview,
    rankings,
    rondo,
    rounds,
    safety,
    seasons,
    standings,
    woordspel,
    words,
)
from tourney.web.sessions import TimelessSessions

_SCREENS = (
    home,
    players,
    match,
    checkin,
    draw,
    lineup,
    paper,
    entry,
    crosscheck,
    standings,
    rankings,
    closing,
    preview,
    old_result,
    seasons,
    careers,
    identities,
    safety,
    hall,
    join,
    hall_screen,
    leader,
    board,
    words,
    rounds,
    papers,
    woordspel,
    rondo,
)
_FORM_OVERHEAD = 100_000


class _App(Flask):
    session_interface = TimelessSessions()

    def dispatch_request(self) -> visit.Answer:
        repeats: Repeats = self.config["REPEATS"]
        return repeats.answer(super().dispatch_request)


def create_app(
    desk: Desk, is_demo: bool = False, port: int = 0, hall_addresses: Sequence[str] = ()
) -> Flask:
    app = _App(__name__, template_folder=resource_folder("templates"))
    secret = desk.secret()
    app.config.update(
        DESK=desk,
        HALL=Hall(app, port, hall_addresses),
        REPEATS=Repeats(),
        IS_DEMO=is_demo,
        SECRET_KEY=secret,
        # Browsers share cookies between ports, so each database names its own.
        SESSION_COOKIE_NAME=f"tourney-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # a form may lie open for a whole match
        WTF_I18N_ENABLED=False,
        MAX_CONTENT_LENGTH=LARGEST_FILE + _FORM_OVERHEAD,
    )
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        _=language._,
        ngettext=language.ngettext,
        spoken=language.spoken,
        phrases=phrases,
        link_to=visit.link_to,
        clerk=visit.clerk,
        now=time.time,
        clock_warnings=clock_warnings,
        surroundings=steps.surroundings,
    )
    app.jinja_env.filters.update(
        numeral=language.numeral,
        long_date=language.long_date,
        local_time=language.local_time,
        enumeration=language.enumeration,
    )
    app.jinja_env.tests["query"] = lambda refusal: isinstance(refusal, Query)
    app.jinja_env.tests["confirmation"] = lambda refusal: isinstance(refusal, Confirmation)
    guards.install(app)
    following.install(app)
    errors.install(app)
    for screen in _SCREENS:
        app.register_blueprint(screen.blueprint)
    return app
