"""The standings on screen, on paper and on the projector."""

from typing import Any

from flask import g, redirect, request, url_for

from tourney.desk import hall_screen, matches, results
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
        unreleased=_unreleased(),
        bulletin=bulletin,
        report=printed.standings_report(bulletin),
        address=_address(bulletin),
        last=last,
        changed=differences(last.standings, bulletin.standings) if last else [],
        lists=[results.announced(record(), a.number) for a in reversed(record().announcements)],
        title_of=printed.title,
    )


@blueprint.get("/list.<any(pdf, xlsx):extension>")
def document(extension: str) -> Answer:
    bulletin, form = _bulletin(), Format(extension)
    document = printed.standings_document(bulletin, form, "reverse" in request.args)
    return send_document(document, printed.title(bulletin), form)


@blueprint.get("/projector")
def projector() -> Answer:
    return page("standings/projector.html", proclamation=printed.proclamation(_bulletin()))


def _unreleased() -> int | None:
    """The newest list, if there is a hall screen and that may not show it yet."""
    newest = len(record().announcements)
    if not (newest and (hall().is_open or hall().has_screen) and g.slug == hall_slug()):
        return None
    shown = [it.announcement for it in hall_screen.released(desk(), g.slug)]
    return None if record().announcements[-1] in shown else newest


def _bulletin() -> Bulletin:
    number = number_in_query("list")
    if number is None:
        return results.current(crosscheck(), turn_in_query())
    return results.announced(matches.frame(desk(), g.slug), number)


def _address(bulletin: Bulletin) -> dict[str, Any]:
    if bulletin.announcement:
        return {"list": bulletin.announcement.number}
    return {"after": bulletin.standings.after}
