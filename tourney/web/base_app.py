"""What the desk's application and the rescue page have in common."""

from flask import Flask
from jinja2 import StrictUndefined

from tourney import language
from tourney.desk import phrases
from tourney.resources import resource_folder
from tourney.web.sessions import TimelessSessions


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
            _=language._, ngettext=language.ngettext, spoken=language.spoken, phrases=phrases
        )
