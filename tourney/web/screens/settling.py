"""The buttons that settle a dispute, or record that a cell has mended its papers.

Several screens show them, so each button says in `back` to which one it returns.
"""

from collections.abc import Callable

from flask import g, request, url_for
from wtforms import BooleanField

from tourney.desk import Receipt, revision_of
from tourney.desk.scoring import rulings
from tourney.domain.checking.settling import answers_to, totals_to_write
from tourney.domain.checking.verdicts import Verdict
from tourney.domain.record.scores import parse_signed_points
from tourney.games.game import Game
from tourney.web.current import MatchBlueprint, desk, game, record
from tourney.web.forms.fields import DeskForm, Parsed
from tourney.web.responses import Answer, attempt, done, page

blueprint = MatchBlueprint("settling", Game)
blueprint.add_app_template_global(answers_to)
blueprint.add_app_template_global(totals_to_write)


class AnswerForm(DeskForm):
    """The score that was chosen for a disputed block."""

    score = Parsed("", parse_signed_points)


class MendingForm(DeskForm):
    """Whether the cell has written the total that it was asked to."""

    done = BooleanField()


@blueprint.app_template_global()
def settling_form(verdict: Verdict) -> DeskForm:
    """Return the hidden fields for either kind of button, which say what its page has seen."""
    seen = rulings.evidence(record(), verdict.player, verdict.block.number)
    return DeskForm(fresh=True, revision=revision_of(seen))


@blueprint.post("/<player_id>/<int:number>/answer")
def answer(player_id: str, number: int) -> Answer:
    form, target = AnswerForm(), (desk(), g.slug, player_id, number)
    return _back(form, lambda: rulings.answer(*target, form.score.value, form.seen), number)


@blueprint.post("/<player_id>/<int:number>/mending")
def mending(player_id: str, number: int) -> Answer:
    form, target = MendingForm(), (desk(), g.slug, player_id, number)
    return _back(form, lambda: rulings.note_mending(*target, form.done.data, form.seen), number)


def _back(form: DeskForm, action: Callable[[], Receipt], number: int) -> Answer:
    if request.args.get("back") == "closing":
        onward = url_for("closing.show")
    elif game().has_rounds:
        onward = url_for("rounds.show", round=number)
    else:
        onward = url_for("crosscheck.show")
    if receipt := attempt(form, action):
        return done(receipt, onward)
    return page("settling/refused.html", onward=onward)
