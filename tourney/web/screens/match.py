"""A match's settings."""

from dataclasses import asdict
from typing import Self

from flask import g
from wtforms import BooleanField

from tourney.desk import matches, revision_of
from tourney.domain.match import MOST_TURNS, Match, format_breaks, parse_breaks, parse_date
from tourney.domain.text import parse_text
from tourney.language import N_, _
from tourney.web.fields import Choice, DeskForm, Id, Parsed, Whole, required
from tourney.web.visit import Answer, attempt, desk, done, match_blueprint, page, record

blueprint = match_blueprint("match")


class MatchForm(DeskForm):
    id = Id()
    name = Parsed(N_("Name"), required(parse_text))
    date = Parsed(N_("Date"), parse_date, description=N_("day-month-year"))
    place = Parsed(N_("Venue"), parse_text)
    season = Parsed(N_("Season"), parse_text)
    turns = Whole(N_("Number of turns"), highest=MOST_TURNS)
    breaks = Parsed(N_("Breaks after turn"), parse_breaks)
    figures = Choice(
        N_("The papers show"),
        choices=lambda: {"subtotals": _("a subtotal per block"), "running": _("a running total")},
    )
    single_entry = BooleanField(
        N_("Club evening: one entry suffices"),
        description=N_("Strips need not be typed. The standings say so."),
    )
    prefer_pairs = BooleanField(N_("Draw cells of two by preference"))

    @classmethod
    def of(cls, match: Match) -> Self:
        written = {
            "date": f"{match.date:%d-%m-%Y}",
            "breaks": format_breaks(match.breaks),
            "figures": "running" if match.running_totals else "subtotals",
            "revision": revision_of(match),
        }
        return cls(data=asdict(match) | written)

    def match(self, match_id: str, slug: str, revision: int = 1) -> Match:
        return Match(
            id=match_id,
            slug=slug,
            name=self.name.value,
            date=self.date.value,
            place=self.place.value,
            season=self.season.value,
            turns=self.turns.value,
            breaks=self.breaks.value,
            running_totals=self.figures.data == "running",
            single_entry=self.single_entry.data,
            prefer_pairs=self.prefer_pairs.data,
            revision=revision,
        )


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    stored = record().match
    form = MatchForm.of(stored)
    if receipt := attempt(
        form,
        lambda: matches.edit(desk(), form.match(stored.id, g.slug, stored.revision), form.seen),
    ):
        return done(receipt, ".show")
    return page("match/form.html", form=form, title=_("Match"))
