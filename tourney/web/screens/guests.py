"""The pages that add a guest or a new player, from wherever a player has to be chosen."""

from collections.abc import Callable

from flask import g, request, url_for

from tourney.desk import Receipt
from tourney.desk.core.transaction import new_id
from tourney.desk.lineup import attendance, sign_ups
from tourney.desk.players import registry
from tourney.domain.players.player import Player
from tourney.games.game import Game
from tourney.language import N_, _
from tourney.web.current import MatchBlueprint, desk, record
from tourney.web.forms.turns import FromTurn
from tourney.web.responses import Answer, attempt, done, page
from tourney.web.screens.players import PlayerForm

blueprint = MatchBlueprint("guests", Game, path="guest")


class ReplacementForm(PlayerForm):
    """A player who is not in the registry yet, and the turn from which they take over a chair."""

    first_turn = FromTurn(N_("Plays from turn"))


@blueprint.route("/expected", methods=["GET", "POST"])
def for_the_sign_ups() -> Answer:
    return _page(
        PlayerForm(id=new_id(), guest=True),
        lambda player: sign_ups.expect_new_player(desk(), g.slug, player),
        _("Add to the sign-ups"),
        back=url_for("sign_ups.show"),
    )


@blueprint.route("/wish", methods=["GET", "POST"])
def for_a_wish() -> Answer:
    return _page(
        PlayerForm(id=new_id(), guest=True),
        lambda player: registry.save_player(desk(), player, seen=""),
        _("Add"),
        back=url_for("draw.show_wishes"),
    )


@blueprint.route("/replaces/<player_id>", methods=["GET", "POST"])
def as_a_replacement(player_id: str) -> Answer:
    leaver = record().entrant(player_id)
    form = ReplacementForm(id=new_id(), guest=True, first_turn=request.args.get("substitute-turn"))
    return _page(
        form,
        lambda player: attendance.substitute_new_player(
            desk(), g.slug, leaver.id, player, form.first_turn.value
        ),
        _("Add, in the place of {player}", player=leaver.name),
        back=url_for("lineup.show", player_id=player_id),
        onward=url_for("draw.show"),
    )


def _page(
    form: PlayerForm, add: Callable[[Player], Receipt], button: str, back: str, onward: str = ""
) -> Answer:
    if receipt := attempt(form, lambda: add(form.player(form.id.value))):
        return done(receipt, onward or back)
    return page("players/guest.html", form=form, button=button, back=back)
