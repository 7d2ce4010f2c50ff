"""The matches on file, a new one, and the workstation's settings."""

from dataclasses import asdict, replace
from functools import partial

from flask import Blueprint, abort, g, redirect, request, url_for

from tourney.desk import Preferences, Receipt, matches, revision_of, seasons
from tourney.desk.imports.match_files import import_match_files
from tourney.desk.printing.score_papers import require_printable
from tourney.domain.match import GameKind, Match
from tourney.domain.names import NameOrder
from tourney.domain.text import parse_text
from tourney.language import LANGUAGES, N_, _, speak
from tourney.web.fields import Choice, DeskForm, Files, Parsed, required
from tourney.web.screens.match_forms import form_for
from tourney.web.screens.preview import propose
from tourney.web.steps import surroundings
from tourney.web.visit import Answer, attempt, desk, done, page

blueprint = Blueprint("home", __name__)

_NEW = {
    GameKind.MALINO: N_("New match"),
    GameKind.WOORDSPEL: N_("New Woordspel tournament"),
    GameKind.RONDO: N_("New Rondo evening"),
}


class MatchFileForm(DeskForm):
    file = Files(N_("Match files (one or more)"))


class PreferencesForm(DeskForm):
    clerk = Parsed(
        N_("Who is typing"),
        required(parse_text),
        description=N_("This name is recorded with every figure and every ruling."),
    )
    language = Choice(N_("Language"), choices=LANGUAGES)
    name_order = Choice(
        N_("Sorting of names"),
        choices=lambda: {
            NameOrder.BELGIAN.value: _("Belgian: Van den Broeck under V"),
            NameOrder.DUTCH.value: _("Dutch: Van den Broeck under B"),
        },
    )


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    form = MatchFileForm()

    def preview() -> Answer:
        return propose(partial(import_match_files, desk(), form.file.uploads), url_for(".show"))

    listed = matches.every_match(desk())
    return attempt(form, preview) or page("home/show.html", form=form, matches=listed)


@blueprint.get("/matches/<slug>/")
def resume(slug: str) -> Answer:
    """Opens a match at the step that is next."""
    g.slug = slug
    return redirect(surroundings().next.url or url_for(".show"))


@blueprint.route("/new-match", methods=["GET", "POST"])
def new_match() -> Answer:
    if (game := request.args.get("game", GameKind.MALINO)) not in [*GameKind]:
        abort(404)
    blank = matches.blank(desk(), GameKind(game))
    g.has_rounds = blank.has_rounds
    if not blank.has_rounds:
        blank = replace(blank, season=next(iter(seasons.every_season(desk())), ""))
    form = form_for(blank)

    def create() -> Match:
        slug = matches.slug_of(form.name.value, form.date.value)
        match = form.over(replace(blank, id=form.id.value, slug=slug))
        if not match.has_rounds:
            require_printable(match)
        return matches.create(desk(), match, rename_if_taken=True)

    if match := attempt(form, create):
        return done(Receipt(_("The match is saved.")), url_for("checkin.show", slug=match.slug))
    return page("match/form.html", form=form, title=_(_NEW[blank.kind]))


@blueprint.route("/settings", methods=["GET", "POST"])
def settings() -> Answer:
    stored = desk().preferences()
    form = PreferencesForm(data=asdict(stored), revision=revision_of(stored))

    def save() -> Receipt:
        chosen = Preferences(form.clerk.value, form.language.data, NameOrder(form.name_order.data))
        desk().prefer(chosen, form.seen)
        speak(chosen.language)
        return Receipt(_("The settings are saved."))

    if receipt := attempt(form, save):
        return done(receipt, url_for(".settings"))
    return page("home/settings.html", form=form, database=desk().path.resolve())
