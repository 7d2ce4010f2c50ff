"""The screen for typing a table's result from its two papers, and ruling where they differ.

The second paper is typed blind.
"""

from collections.abc import Mapping
from functools import partial

from flask import g, url_for
from wtforms import FieldList

from tourney.desk import Receipt, revision_of
from tourney.desk.referee.tables import TableAddress
from tourney.desk.rounds import papers, table_rulings
from tourney.domain.record.absences import absent_from
from tourney.domain.record.rounds import GameTable
from tourney.domain.record.scores import Source, WrittenScore, parse_signed_points
from tourney.domain.text import clean, parse_reason
from tourney.games.table_game import TableGame
from tourney.language import N_
from tourney.web.current import MatchBlueprint, crosscheck, desk, record
from tourney.web.forms.absence import AbsenceForm
from tourney.web.forms.fields import FIGURE, DeskForm, Parsed
from tourney.web.responses import Answer, attempt, done, is_confirmed, page

blueprint = MatchBlueprint("table_papers", TableGame, path="papers")


class PaperForm(DeskForm):
    """The scores on one paper, in the order of the table's players."""

    scores = FieldList(Parsed("", parse_signed_points, render_kw=FIGURE))


class RulingForm(DeskForm):
    """A ruling on the scores of a table. A score that stays empty is not ruled."""

    scores = FieldList(
        Parsed(
            "", lambda text: parse_signed_points(text) if clean(text) else None, render_kw=FIGURE
        )
    )
    reason = Parsed(N_("Reason"), parse_reason)


@blueprint.route("/<int:number>/<int:table_number>", methods=["GET", "POST"])
def show(number: int, table_number: int) -> Answer:
    table = record().schedule.table(number, table_number)
    stored = {source: papers.paper_of(record(), table, source) for source in Source}
    blank, seen = [""] * len(table.players), revision_of(table_rulings.evidence(record(), table))
    # With single entry nothing is typed blind, so a correction starts from what is there.
    shown = {
        source: _figures(paper) if record().match.single_entry else blank
        for source, paper in stored.items()
    }
    forms = {
        source: PaperForm(source, scores=shown[source], revision=revision_of(stored[source]))
        for source in Source
    }
    wipes = {
        source: DeskForm(f"wipe_{source}", revision=revision_of(stored[source]))
        for source in Source
    }
    ruling = RulingForm("rule", scores=blank, revision=seen)
    absence, withdrawal = AbsenceForm("absent", revision=seen), DeskForm("withdraw", revision=seen)
    actions = [
        *((form, partial(_hand_in, table, source, form)) for source, form in forms.items()),
        *((form, partial(_hand_in, table, source, form)) for source, form in wipes.items()),
        (ruling, partial(_rule, table, ruling)),
        (absence, partial(absence.rule, table)),
        (withdrawal, partial(table_rulings.withdraw, desk(), _address(table, withdrawal))),
    ]
    receipt = next(filter(None, (attempt(form, action) for form, action in actions)), None)
    problems = [
        problem
        for problem in crosscheck().problems(number)
        if problem.verdict.block.number == number and problem.verdict.player in table.players
    ]
    if receipt:
        # A warning is about this table, so it is shown where it can be acted on.
        stays = problems or receipt.warnings
        here = url_for(".show", number=number, table_number=table_number)
        return done(receipt, here if stays else url_for("rounds.show", round=number))
    return page(
        "rounds/papers.html",
        record=record(),
        check=crosscheck(),
        table=table,
        stored=stored,
        forms=forms,
        wipes=wipes,
        ruling=ruling,
        absence=absence,
        absent=absent_from(record(), table),
        withdrawal=withdrawal,
        is_ruled=any(record().ruling(player, number) for player in table.players),
        problems=problems,
        verdicts=[crosscheck().verdicts[player][number - 1] for player in table.players],
        history=[entry for player in table.players for entry in record().history(player, number)],
    )


def _figures(paper: Mapping[str, WrittenScore]) -> list[str]:
    return [str(score) if score else "" for score in paper.values()]


def _address(table: GameTable, form: DeskForm) -> TableAddress:
    return TableAddress(g.slug, table.round_number, table.number, form.seen)


def _hand_in(table: GameTable, source: Source, form: DeskForm) -> Receipt:
    """Save one paper's scores, or wipe that paper if the form is not a `PaperForm`."""
    typed = [field.value for field in form.scores] if isinstance(form, PaperForm) else None
    return papers.hand_in(desk(), _address(table, form), source, typed, is_confirmed())


def _rule(table: GameTable, form: RulingForm) -> Receipt:
    scores = [field.value for field in form.scores]
    address = _address(table, form)
    return table_rulings.rule(desk(), address, scores, form.reason.value, is_confirmed())
