"""A match's settings."""

from dataclasses import asdict, replace
from typing import Self

from flask import url_for
from wtforms import BooleanField

from tourney.desk import matches, reckoning, revision_of
from tourney.domain.match import (
    MOST_TURNS,
    Match,
    TieBreak,
    format_breaks,
    parse_breaks,
    parse_date,
)
from tourney.domain.text import parse_text
from tourney.language import N_, _
from tourney.web.fields import Choice, DeskForm, Id, Parsed, Whole, choices_of, required
from tourney.web.visit import Answer, attempt, desk, done, match_blueprint, page, record

blueprint = match_blueprint("match")


class OccasionForm(DeskForm):
    name = Parsed(N_("Name"), required(parse_text))
    date = Parsed(N_("Date"), parse_date, description=N_("day-month-year"))
    place = Parsed(N_("Venue"), parse_text)
    season = Parsed(N_("Season"), parse_text, description=N_("Such as 2026-2027. May stay empty."))


class MatchForm(OccasionForm):
    id = Id()
    turns = Whole(N_("Number of turns"), highest=MOST_TURNS)
    breaks = Parsed(N_("Breaks after turn"), parse_breaks)
    figures = Choice(
        N_("The papers show"),
        choices=lambda: {"subtotals": _("a subtotal per block"), "running": _("a running total")},
    )
    tie_break = Choice(N_("With equal totals"), choices=choices_of(reckoning.TIE_BREAKS))
    single_entry = BooleanField(
        N_("Club evening: one entry suffices"),
        description=N_("Strips need not be typed. The standings say so."),
    )
    second_clerk = BooleanField(
        N_("Sheet and strip by different clerks"),
        description=N_("Whoever typed one cannot type the other."),
    )
    prefer_pairs = BooleanField(N_("Draw cells of two by preference"))
    strength_from_results = BooleanField(
        N_("Draw by earlier results"), description=N_("Instead of the strength in the registry.")
    )

    @classmethod
    def of(cls, match: Match) -> Self:
        written = {
            "date": f"{match.date:%d-%m-%Y}",
            "breaks": format_breaks(match.breaks),
            "figures": "running" if match.running_totals else "subtotals",
            "revision": revision_of(match),
        }
        return cls(data=asdict(match) | written)

    def over(self, match: Match) -> Match:
        return replace(
            match,
            name=self.name.value,
            date=self.date.value,
            place=self.place.value,
            season=self.season.value,
            turns=self.turns.value,
            breaks=self.breaks.value,
            running_totals=self.figures.data == "running",
            single_entry=self.single_entry.data,
            second_clerk=self.second_clerk.data,
            prefer_pairs=self.prefer_pairs.data,
            tie_break=TieBreak(self.tie_break.data),
            strength_from_results=self.strength_from_results.data,
        )


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    stored = record().match
    form = MatchForm.of(stored)
    if receipt := attempt(
        form,
        lambda: matches.edit(desk(), form.over(stored), form.seen),
    ):
        return done(receipt, url_for(".show"))
    return page("match/form.html", form=form, title=_("Match"))
