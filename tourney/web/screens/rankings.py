"""Other ways to look at a match's standings: by category, by club, and as a chart."""

from flask import request

from tourney.desk.printing.charts import rank_chart
from tourney.desk.printing.groupings import match_report
from tourney.desk.rendering import Format, Report
from tourney.desk.results import lists, seasons
from tourney.games.cell_game import CellGame
from tourney.web.current import (
    MatchBlueprint,
    crosscheck,
    desk,
    record,
    turn_in_query,
    view_in_query,
)
from tourney.web.responses import Answer, page, send_document

blueprint = MatchBlueprint("rankings", CellGame)


@blueprint.get("/")
def show() -> Answer:
    return page("rankings/show.html", report=_report(), view=view_in_query(), after=turn_in_query())


@blueprint.get("/list.<any(pdf, xlsx):extension>")
def document(extension: str) -> Answer:
    report = _report()
    return send_document(report, report.heading.title, Format(extension))


@blueprint.get("/chart")
def chart() -> Answer:
    after = turn_in_query()
    return page(
        "rankings/chart.html",
        chart=rank_chart(crosscheck(), record().match.block_ending(after)),
        is_provisional=bool(crosscheck().problems(after)),
        after=after,
    )


def _report() -> Report:
    listing = lists.current(crosscheck(), turn_in_query())
    rules = seasons.rules_of(desk(), record().match.season).team
    return match_report(listing, view_in_query(), rules, "reverse" in request.args)
