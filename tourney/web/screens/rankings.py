"""Other ways to look at a match's standings: by category, by club, by team, and as a chart."""

from flask import request
from wtforms import Form

from tourney.desk.competitions import lookup
from tourney.desk.printing.charts import rank_chart
from tourney.desk.printing.groupings import match_report
from tourney.desk.rendering import Format, Report
from tourney.desk.results import lists
from tourney.games.cell_game import CellGame
from tourney.language import N_
from tourney.web.current import (
    MatchBlueprint,
    crosscheck,
    desk,
    record,
    turn_in_query,
    view_in_query,
)
from tourney.web.forms.fields import Choice
from tourney.web.responses import Answer, page, send_document

blueprint = MatchBlueprint("rankings", CellGame)


class FollowForm(Form):
    """The player whom the chart shows beside the leaders. It is sent by GET."""

    player = Choice(N_("Follow a player"))


@blueprint.get("/")
def show() -> Answer:
    return page(
        "rankings/show.html",
        record=record(),
        report=_report(),
        view=view_in_query(),
        after=turn_in_query(),
    )


@blueprint.get("/list.<any(pdf, xlsx):extension>")
def document(extension: str) -> Answer:
    report = _report()
    return send_document(report, report.heading.title, Format(extension))


@blueprint.get("/chart")
def chart() -> Answer:
    after, form = turn_in_query(), FollowForm(request.args)
    form.player.offer_players(record().entrants)
    return page(
        "rankings/chart.html",
        form=form,
        record=record(),
        chart=rank_chart(crosscheck(), record().match.block_ending(after), form.player.data or ""),
        is_provisional=bool(crosscheck().problems(after)),
        after=after,
    )


def _report() -> Report:
    listing = lists.current(crosscheck(), turn_in_query())
    rules = lookup.rules_for(desk(), record().match).team
    return match_report(listing, view_in_query(), rules, "reverse" in request.args)
