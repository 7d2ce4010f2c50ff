"""A match's settings."""

from flask import url_for

from tourney.desk import matches
from tourney.domain.match import GameKind
from tourney.language import _
from tourney.web.screens.match_forms import form_for
from tourney.web.visit import Answer, attempt, desk, done, match_blueprint, page, record

blueprint = match_blueprint("match", *GameKind)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    stored = record().match
    form = form_for(stored)
    if receipt := attempt(form, lambda: matches.edit(desk(), form.over(stored), form.seen)):
        return done(receipt, url_for(".show"))
    return page("match/form.html", form=form, title=_("Match"))
