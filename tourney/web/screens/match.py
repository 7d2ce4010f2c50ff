"""The screen for a match's settings."""

from flask import url_for

from tourney.desk import match_settings
from tourney.games.game import Game
from tourney.language import _
from tourney.web.current import MatchBlueprint, desk, record
from tourney.web.forms.match_settings import form_for
from tourney.web.responses import Answer, attempt, done, page

blueprint = MatchBlueprint("match", Game)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    stored = record().match
    form = form_for(stored)
    if receipt := attempt(
        form, lambda: match_settings.edit(desk(), form.applied_to(stored), form.seen)
    ):
        return done(receipt, url_for(".show"))
    return page("match/form.html", form=form, title=_("Match"))
