"""The standings on screen, on paper and on the projector."""

from typing import Any

from flask import g, redirect, request, url_for

from tourney.desk import hall_screen, results
from tourney.desk.printing import standings as printed
from tourney.desk.printing.output import Format
from tourney.desk.results import Bulletin
from tourney.domain.announcements import differences
from tourney.domain.match import GameKind
from tourney.web.fields import DeskForm, Whole
from tourney.web.visit import (
    Answer,
    attempt,
    crosscheck,
    desk,
    done,
    hall,
    hall_slug,
    match_blueprint,
    number_in_query,
    page,
    record,
    send_document,
    turn_in_query,
)

blueprint = match_blueprint("standings", *GameKind)


class ReleaseForm(DeskForm):
    number = Whole("")


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    """Sending the form announces the list, and leads on to its paper or to the projector."""
    form, release = DeskForm(), ReleaseForm(prefix="release")
    if release.is_submitted():
        form = DeskForm(fresh=True)
    if receipt := attempt(
        release, lambda: hall_screen.release(desk(), g.slug, release.number.value)
    ):
        return done(receipt, request.full_path)
    if bulletin := attempt(form, lambda: results.announce(desk(), g.slug, turn_in_query())):
        if request.args.get("to") == "projector":
            return redirect(url_for(".projector", **_address(bulletin)), 303)
        paper = url_for(".document", extension="pdf", reverse=1, **_address(bulletin))
        return redirect(paper, 303)
    bulletin = _bulletin()
    last = None if bulletin.announcement else results.last_announced(record(), turn_in_query())
    return page(
        "standings/show.html",
        form=form,
        release=release,
        released=_released(),
        bulletin=bulletin,
        report=printed.standings_report(bulletin),
        address=_address(bulletin),
        last=last,
        changed=differences(last.standings, bulletin.standings) if last else [],
        lists=[results.announced(crosscheck(), a.number) for a in reversed(record().announcements)],
        title_of=printed.title,
        stamp_of=printed.stamp_of,
    )


@blueprint.get("/list.<any(pdf, xlsx):extension>")
def document(extension: str) -> Answer:
    bulletin, form = _bulletin(), Format(extension)
    document = printed.standings_document(bulletin, form, "reverse" in request.args)
    return send_document(document, printed.title(bulletin), form)


@blueprint.get("/projector")
def projector() -> Answer:
    return page("standings/projector.html", proclamation=printed.proclamation(_bulletin()))


def _released() -> list[int] | None:
    """The lists that were read out, or None if no hall screen can show this match."""
    if hall().is_in_use and g.slug == hall_slug():
        return hall_screen.released(desk(), g.slug)
    return None


def _bulletin() -> Bulletin:
    number = number_in_query("list")
    if number is None:
        return results.current(crosscheck(), turn_in_query())
    return results.announced(crosscheck(), number)


def _address(bulletin: Bulletin) -> dict[str, Any]:
    if bulletin.announcement:
        return {"list": bulletin.announcement.number}
    return {"after": bulletin.standings.after}
