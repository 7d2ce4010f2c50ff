"""The factory of the Flask application."""

import hashlib
import pkgutil
import time
from collections.abc import Sequence
from importlib import import_module

from flask import Flask
from jinja2 import StrictUndefined

from tourney import language
from tourney.desk import LARGEST_FILE, Desk, phrases
from tourney.desk.core.system_clock import clock_warnings
from tourney.refusal import Confirmation, NeedsInput
from tourney.resources import resource_folder
from tourney.web import current, errors, following, guards, halves, responses, screens, steps
from tourney.web.demo import Demo
from tourney.web.hall.state import Hall
from tourney.web.repeats import Repeats
from tourney.web.sessions import TimelessSessions

_FORM_OVERHEAD = 100_000  # The bytes that a request may hold besides its file.


class _App(Flask):
    session_interface = TimelessSessions()

    def dispatch_request(self) -> responses.Answer:
        repeats: Repeats = self.config["REPEATS"]
        return repeats.answer(super().dispatch_request)


def create_app(
    desk: Desk, is_demo: bool = False, port: int = 0, hall_addresses: Sequence[str] = ()
) -> Flask:
    """Build the application for one database.

    Once the hall is opened, it listens on `port` or a free one near it, at `hall_addresses` or else
    at this computer's private addresses.
    """
    app = _App(__name__, template_folder=resource_folder("templates"))
    secret = desk.secret()
    app.config.update(
        DESK=desk,
        HALL=Hall(app, port, hall_addresses),
        DEMO=Demo(create_app),
        REPEATS=Repeats(),
        IS_DEMO=is_demo,
        SECRET_KEY=secret,
        # Browsers share cookies between ports, so each database names its own.
        SESSION_COOKIE_NAME=f"tourney-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # A form may stay open for a whole match.
        WTF_I18N_ENABLED=False,
        MAX_FORM_MEMORY_SIZE=LARGEST_FILE,  # Pasted cells stand in for a file.
        MAX_CONTENT_LENGTH=LARGEST_FILE + _FORM_OVERHEAD,
    )
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        _=language._,
        ngettext=language.ngettext,
        spoken=language.spoken,
        phrases=phrases,
        link_to=responses.link_to,
        clerk=current.clerk,
        game=current.game,
        has_screen=current.has_screen,
        now=time.time,
        clock_warnings=clock_warnings,
        surroundings=steps.surroundings,
        is_club_evening=current.is_club_evening,
        club_links=halves.club_links,
        match_on_the_desk=halves.match_on_the_desk,
    )
    app.jinja_env.filters.update(
        numeral=language.numeral,
        long_date=language.long_date,
        local_time=language.local_time,
        enumeration=language.enumeration,
    )
    app.jinja_env.tests["needs_input"] = lambda refusal: isinstance(refusal, NeedsInput)
    app.jinja_env.tests["confirmation"] = lambda refusal: isinstance(refusal, Confirmation)
    guards.install(app)
    following.install(app)
    errors.install(app)
    for module in pkgutil.iter_modules(screens.__path__):
        app.register_blueprint(import_module(f"{screens.__name__}.{module.name}").blueprint)
    return app
