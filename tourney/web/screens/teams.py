"""The screen on which a match's entrants get their team labels."""

from flask import g, url_for

from tourney.desk import Receipt, revision_of
from tourney.desk.lineup import teams
from tourney.domain.players.names import natural_key
from tourney.games.game import Game
from tourney.web.current import MatchBlueprint, desk, record
from tourney.web.forms.fields import DeskForm, texts_by_player
from tourney.web.responses import Answer, attempt, done, page

blueprint = MatchBlueprint("teams", Game)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    entrants = sorted(record().entrants, key=lambda player: natural_key(player.club))
    form = DeskForm(revision=revision_of(teams.labels_in(record())))

    def save() -> Receipt:
        return teams.set_teams(desk(), g.slug, texts_by_player(entrants), form.seen)

    if receipt := attempt(form, save):
        return done(receipt, url_for(".show"))
    return page("teams/show.html", form=form, record=record(), entrants=entrants)
