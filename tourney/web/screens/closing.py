"""The screen for closing and reopening a match, with the files for the federation."""

from flask import g, url_for

from tourney.desk import matches
from tourney.desk.printing.standings import title
from tourney.desk.results import announcing, lists
from tourney.domain.text import parse_reason
from tourney.games.game import Game
from tourney.language import N_
from tourney.web.current import MatchBlueprint, crosscheck, desk, record
from tourney.web.forms.fields import DeskForm, Parsed
from tourney.web.responses import Answer, attempt, done, is_confirmed, page, send

blueprint = MatchBlueprint("closing", Game)


class ReopenForm(DeskForm):
    """The reason for reopening a closed match."""

    reason = Parsed(N_("Reason for reopening"), parse_reason)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    close, reopen = DeskForm(prefix="close"), ReopenForm(prefix="reopen")
    if receipt := (
        attempt(close, lambda: announcing.close(desk(), g.slug, is_confirmed()))
        or attempt(reopen, lambda: announcing.reopen(desk(), g.slug, reopen.reason.value))
    ):
        return done(receipt, url_for(".show"))
    listing = lists.current(crosscheck())
    return page(
        "closing/show.html",
        close=close,
        reopen=reopen,
        check=crosscheck(),
        record=record(),
        problems=crosscheck().problems(record().match.turns),
        listing=listing,
        title=title(listing),
    )


@blueprint.get("/match.json")
def match_file() -> Answer:
    return send(matches.export(desk(), g.slug), g.slug, "json")
