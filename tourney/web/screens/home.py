"""The home page with all matches, the form for a new one, and the workstation's settings."""

from dataclasses import asdict, replace
from functools import partial

from flask import Blueprint, abort, g, redirect, request, url_for

from tourney.desk import Preferences, Receipt, match_settings, matches, revision_of
from tourney.desk.imports.match_files import import_match_files
from tourney.desk.paper_size import require_printable
from tourney.desk.results import seasons
from tourney.domain.players.names import NameOrder
from tourney.domain.record import slugs
from tourney.domain.record.match import Match
from tourney.domain.text import parse_text
from tourney.games.cell_game import CellGame
from tourney.games.registry import DEFAULT_GAME, GAMES
from tourney.language import LANGUAGES, N_, _, speak
from tourney.web.current import desk
from tourney.web.forms.fields import Choice, DeskForm, Files, Parsed, required
from tourney.web.forms.match_settings import form_for
from tourney.web.responses import Answer, attempt, done, page
from tourney.web.screens.preview import propose
from tourney.web.steps import surroundings

blueprint = Blueprint("home", __name__)


class MatchFileForm(DeskForm):
    """Match files to import."""

    file = Files(N_("Match files (one or more)"))


class PreferencesForm(DeskForm):
    """The workstation's settings."""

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
    others = {kind: game for kind, game in GAMES.items() if game is not DEFAULT_GAME}
    return attempt(form, preview) or page(
        "home/show.html", form=form, matches=listed, other_games=others
    )


@blueprint.get("/matches/<slug>/")
def resume(slug: str) -> Answer:
    """Open a match at the step that is next."""
    g.slug = slug
    return redirect(surroundings().next.url or url_for(".show"))


@blueprint.route("/new-match", methods=["GET", "POST"])
def new_match() -> Answer:
    g.new_game = game = GAMES.get(request.args.get("game", DEFAULT_GAME.kind)) or abort(404)
    blank = match_settings.blank(desk(), game)
    if game.counts_in_seasons:
        blank = replace(blank, season=next(iter(seasons.every_season(desk())), ""))
    form = form_for(blank)

    def create() -> Match:
        slug = slugs.match_slug(form.name.value, form.date.value)
        match = form.applied_to(replace(blank, id=form.id.value, slug=slug))
        if isinstance(game, CellGame):
            require_printable(match)
        return match_settings.create(desk(), match, rename_if_taken=True).match

    if match := attempt(form, create):
        return done(Receipt(_("The match is saved.")), url_for("checkin.show", slug=match.slug))
    return page("match/form.html", form=form, title=_(game.new_match_title))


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
