"""The screen for typing a table's result from its two papers, and ruling where they differ.

The second paper is typed blind.
"""

from functools import partial

from flask import g, url_for
from wtforms import FieldList

from tourney.desk import Receipt, revision_of
from tourney.desk.referee.tables import TableAddress
from tourney.desk.rounds import papers
from tourney.desk.scoring import rulings
from tourney.domain.record.rounds import GameTable
from tourney.domain.record.scores import Source, parse_signed_points
from tourney.domain.text import parse_reason
from tourney.games.table_game import TableGame
from tourney.language import N_
from tourney.web.current import MatchBlueprint, crosscheck, desk, record
from tourney.web.forms.fields import FIGURE, DeskForm, Parsed
from tourney.web.responses import Answer, attempt, done, page

blueprint = MatchBlueprint("table_papers", TableGame, path="papers")


class PaperForm(DeskForm):
    """The scores on one paper, in the order of the table's players."""

    scores = FieldList(Parsed("", parse_signed_points, render_kw=FIGURE))


class RulingForm(DeskForm):
    """A ruling on one player's score for the round."""

    score = Parsed(N_("Score"), parse_signed_points, render_kw=FIGURE)
    reason = Parsed(N_("Reason"), parse_reason)


@blueprint.route("/<int:number>/<int:table_number>", methods=["GET", "POST"])
def show(number: int, table_number: int) -> Answer:
    table = record().schedule.table(number, table_number)
    stored = {source: papers.paper_of(record(), table, source) for source in Source}
    blank = [""] * len(table.players)
    forms = {
        source: PaperForm(source, scores=blank, revision=revision_of(stored[source]))
        for source in Source
    }
    wipes = {
        source: DeskForm(f"wipe_{source}", revision=revision_of(stored[source]))
        for source in Source
    }
    ruling_forms = {
        player: RulingForm(
            f"rule{chair}", revision=revision_of(rulings.evidence(record(), player, number))
        )
        for chair, player in enumerate(table.players)
    }
    withdrawals = {
        player: DeskForm(
            f"withdraw{chair}", revision=revision_of(rulings.evidence(record(), player, number))
        )
        for chair, player in enumerate(table.players)
    }
    actions = [
        *((form, partial(_withdraw, number, player, form)) for player, form in withdrawals.items()),
        *((form, partial(_hand_in, table, source, form)) for source, form in forms.items()),
        *((form, partial(_hand_in, table, source, form)) for source, form in wipes.items()),
        *((form, partial(_rule, number, player, form)) for player, form in ruling_forms.items()),
    ]
    receipt = next(filter(None, (attempt(form, action) for form, action in actions)), None)
    problems = [
        problem
        for problem in crosscheck().problems(number)
        if problem.verdict.block.number == number and problem.verdict.player in table.players
    ]
    if receipt:
        here = url_for(".show", number=number, table_number=table_number)
        return done(receipt, here if problems else url_for("rounds.show", round=number))
    return page(
        "rounds/papers.html",
        record=record(),
        table=table,
        stored=stored,
        forms=forms,
        wipes=wipes,
        rulings=ruling_forms,
        problems=problems,
        verdicts=[crosscheck().verdicts[player][number - 1] for player in table.players],
        history=[entry for player in table.players for entry in record().history(player, number)],
        withdrawals=withdrawals,
    )


def _hand_in(table: GameTable, source: Source, form: DeskForm) -> Receipt:
    """Save one paper's scores, or wipe that paper if the form is not a `PaperForm`."""
    typed = [field.value for field in form.scores] if isinstance(form, PaperForm) else None
    address = TableAddress(g.slug, table.round_number, table.number, form.seen)
    return papers.hand_in(desk(), address, source, typed)


def _rule(number: int, player: str, form: RulingForm) -> Receipt:
    score, reason = form.score.value, form.reason.value
    return rulings.rule(desk(), g.slug, player, number, score, reason, form.seen)


def _withdraw(number: int, player: str, form: DeskForm) -> Receipt:
    return rulings.withdraw_ruling(desk(), g.slug, player, number, form.seen)
