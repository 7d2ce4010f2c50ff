"""What the desk's application and the rescue page have in common."""

import datetime
from contextlib import suppress
from pathlib import PurePosixPath

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature
from jinja2 import StrictUndefined

from tourney import language
from tourney.desk import phrases
from tourney.resources import resource_folder

# Flask would ask the system, and some programs leave .js as plain text in Windows' registry.
# Browsers refuse to run a script of that type, and say nothing.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class TimelessSessions(SecureCookieSessionInterface):
    """Sessions that never expire, since a laptop's clock can be decades off, or be set right."""

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime.datetime:
        return datetime.datetime(2100, 1, 1, tzinfo=datetime.UTC)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        serializer, cookie = (
            self.get_signing_serializer(app),
            request.cookies.get(self.get_cookie_name(app)),
        )
        with suppress(BadSignature):
            if serializer and cookie:
                return SecureCookieSession(serializer.loads(cookie))
        return SecureCookieSession()


class BaseApp(Flask):
    """An application with our templates, languages and forms, which needs no database."""

    session_interface = TimelessSessions()

    def __init__(self, static_url_path: str = "/static") -> None:
        super().__init__(__name__, static_url_path, template_folder=resource_folder("templates"))
        self.config.update(
            SESSION_COOKIE_SAMESITE="Lax",
            SESSION_REFRESH_EACH_REQUEST=False,
            WTF_CSRF_TIME_LIMIT=None,  # A form may stay open for a whole match.
            WTF_I18N_ENABLED=False,
        )
        self.jinja_env.undefined = StrictUndefined
        self.jinja_env.trim_blocks = self.jinja_env.lstrip_blocks = True
        self.jinja_env.globals.update(
            _=language._,
            ngettext=language.ngettext,
            current_language=language.current_language,
            phrases=phrases,
        )

    def send_static_file(self, filename: str) -> Response:
        response = super().send_static_file(filename)
        if media_type := _MEDIA_TYPES.get(PurePosixPath(filename).suffix):
            response.mimetype = media_type
        return response
