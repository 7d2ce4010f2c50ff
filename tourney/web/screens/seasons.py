"""The screens for seasons: their matches, tables and rules.

A season's name can hold any character, so it travels in the query string.
"""

from flask import Blueprint, request, url_for
from wtforms import BooleanField

from tourney.desk import matches, revision_of
from tourney.desk.phrases import ranking_rules
from tourney.desk.printing.groupings import VIEWS
from tourney.desk.printing.seasons import season_report
from tourney.desk.printing.website import website, zipped
from tourney.desk.rendering import Format
from tourney.desk.results import seasons
from tourney.domain.ranking.clubs import ClubOrder, TeamRules, parse_team_size
from tourney.domain.ranking.season import SeasonRules, parse_match_count, parse_place_points
from tourney.domain.ranking.season_methods import METHODS, Method
from tourney.domain.record import slugs
from tourney.domain.text import clean, parse_text
from tourney.language import N_, long_date, numeral
from tourney.web.current import desk, view_in_query
from tourney.web.forms.fields import FIGURE, Choice, DeskForm, Parsed, choices_of
from tourney.web.responses import Answer, attempt, done, page, send, send_document

blueprint = Blueprint("seasons", __name__, url_prefix="/seasons")


class AssignForm(DeskForm):
    """The season that a match belongs to."""

    match = Choice(N_("Match"))
    season = Parsed(N_("Season"), parse_text, description=N_("Empty for none."))


class RulesForm(DeskForm):
    """The rules by which a season is ranked."""

    method = Choice(
        N_("Ranked by"),
        choices=choices_of({name: method.title for name, method in METHODS.items()}),
    )
    points = Parsed(
        N_("Points for places"),
        parse_place_points,
        description=N_(
            "Such as 10, 8, 6. Left empty, the last earns 1 and each place above 1 more."
        ),
    )
    best = Parsed(
        N_("Only so many best results count"),
        lambda text: parse_match_count(text) if text.strip() else None,
        description=N_("Left empty, every result counts."),
        render_kw=FIGURE,
    )
    minimum = Parsed(N_("Matches that a place takes"), parse_match_count, render_kw=FIGURE)
    size = Parsed(N_("Players who count for a club"), parse_team_size, render_kw=FIGURE)
    order = Choice(N_("Clubs are ranked by"), choices=choices_of(ranking_rules.CLUB_ORDERS))
    guests = BooleanField(N_("Guests are in the table too"))

    @classmethod
    def of(cls, rules: SeasonRules) -> "RulesForm":
        """Return the form, filled in with these rules."""
        return cls(
            method=rules.method,
            points=ranking_rules.written_points(rules),
            best=numeral(rules.best),
            minimum=rules.minimum,
            size=rules.team.size,
            order=rules.team.order,
            guests=rules.guests,
            revision=revision_of(rules),
        )

    def rules(self) -> SeasonRules:
        return SeasonRules(
            Method(self.method.data),
            self.best.value,
            self.minimum.value,
            self.guests.data,
            self.points.value,
            TeamRules(self.size.value, ClubOrder(self.order.data)),
        )


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    listed, form = matches.for_seasons(desk()), AssignForm()
    form.match.choices = {"": "–"} | {
        match.slug: " · ".join(filter(None, (match.name, long_date(match.date), match.season)))
        for match, _closed in listed
    }
    if receipt := attempt(form, lambda: seasons.assign(desk(), form.match.data, form.season.value)):
        return done(receipt, url_for(".show"))
    return page("seasons/show.html", form=form, seasons=seasons.every_season(desk()), listed=listed)


@blueprint.get("/table")
def table() -> Answer:
    season, view = seasons.load_season(desk(), _season_name()), view_in_query()
    report = season_report(season, view)
    return page("seasons/table.html", season=season, report=report, view=view, views=VIEWS)


@blueprint.get("/list.<any(pdf, xlsx):extension>")
def document(extension: str) -> Answer:
    report = season_report(
        seasons.load_season(desk(), _season_name()), view_in_query(), "reverse" in request.args
    )
    return send_document(report, report.heading.title, Format(extension))


@blueprint.get("/website.zip")
def site() -> Answer:
    return send(
        zipped(website(desk(), _season_name())), f"website-{slugs.slugify(_season_name())}", "zip"
    )


@blueprint.route("/rules", methods=["GET", "POST"])
def rules() -> Answer:
    name = _season_name()
    form = RulesForm.of(seasons.rules_of(desk(), name))
    if receipt := attempt(
        form, lambda: seasons.set_rules(desk(), name, lambda _old: form.rules(), form.seen)
    ):
        return done(receipt, url_for(".table", name=name))
    return page("seasons/rules.html", form=form, name=name)


def _season_name() -> str:
    return clean(request.args.get("name", ""))
