"""Closing the match, reopening it, and the files for the federation."""

from flask import g, url_for

from tourney.desk import matches, results
from tourney.desk.printing.standings import title
from tourney.domain.match import GameKind
from tourney.domain.text import parse_reason
from tourney.language import N_
from tourney.web.fields import DeskForm, Parsed
from tourney.web.visit import (
    Answer,
    attempt,
    crosscheck,
    desk,
    done,
    is_confirmed,
    match_blueprint,
    page,
    record,
    send,
)

blueprint = match_blueprint("closing", *GameKind)


class ReopenForm(DeskForm):
    reason = Parsed(N_("Reason for reopening"), parse_reason)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    close, reopen = DeskForm(prefix="close"), ReopenForm(prefix="reopen")
    if receipt := (
        attempt(close, lambda: results.close(desk(), g.slug, is_confirmed()))
        or attempt(reopen, lambda: results.reopen(desk(), g.slug, reopen.reason.value))
    ):
        return done(receipt, url_for(".show"))
    bulletin = results.current(crosscheck())
    return page(
        "closing/show.html",
        close=close,
        reopen=reopen,
        check=crosscheck(),
        record=record(),
        problems=crosscheck().problems(record().match.turns),
        bulletin=bulletin,
        title=title(bulletin),
    )


@blueprint.get("/match.json")
def match_file() -> Answer:
    return send(matches.export(desk(), g.slug), g.slug, "json")
