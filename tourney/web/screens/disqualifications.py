"""The screen for disqualifying a player, and for undoing that."""

from flask import g, request, url_for

from tourney.desk.results import disqualifying
from tourney.domain.text import parse_reason
from tourney.games.game import Game
from tourney.language import N_
from tourney.web.current import MatchBlueprint, desk, record
from tourney.web.forms.fields import ButtonForm, Choice, DeskForm, Parsed
from tourney.web.responses import Answer, attempt, done, page

blueprint = MatchBlueprint("disqualifications", Game)


class DisqualifyForm(DeskForm):
    """The player to disqualify, and the reason."""

    player = Choice(N_("Player"))
    reason = Parsed(
        N_("Reason"), parse_reason, description=N_("It is in the match file, but on no list.")
    )


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    undo = ButtonForm("undo")
    form = DisqualifyForm(fresh=undo.is_submitted(), player=request.args.get("player"))
    form.player.offer_players(p for p in record().entrants if p.id not in record().disqualified)
    if receipt := attempt(
        form, lambda: disqualifying.disqualify(desk(), g.slug, form.player.data, form.reason.value)
    ) or attempt(undo, lambda: disqualifying.reinstate(desk(), g.slug, undo.pressed.data or "")):
        return done(receipt, url_for(".show"))
    return page("disqualifications/show.html", record=record(), form=form, undo=undo)
