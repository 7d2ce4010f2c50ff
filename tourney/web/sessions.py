"""The session cookie."""

import datetime
from contextlib import suppress

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature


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
