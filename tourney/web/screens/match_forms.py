"""A match's settings as a form, for each game."""

from dataclasses import asdict, replace
from typing import Self

from wtforms import BooleanField
from wtforms.widgets import TextArea

from tourney.desk import reckoning, revision_of
from tourney.domain.match import (
    MOST_ROUNDS,
    MOST_TURNS,
    GameKind,
    Match,
    TieBreak,
    format_breaks,
    parse_breaks,
    parse_date,
)
from tourney.domain.table_rules import LARGEST_TABLE, Pairing, parse_layout
from tourney.domain.text import parse_text
from tourney.games.moves import parse_letter_table, written_table
from tourney.language import N_, _
from tourney.web.fields import Choice, DeskForm, Id, Parsed, Whole, choices_of, required

_PAIRINGS = {Pairing.SWISS: N_("Swiss"), Pairing.ROUND_ROBIN: N_("Round robin")}


class OccasionForm(DeskForm):
    name = Parsed(N_("Name"), required(parse_text))
    date = Parsed(N_("Date"), parse_date, description=N_("day-month-year"))
    place = Parsed(N_("Venue"), parse_text)


class SeasonalForm(OccasionForm):
    season = Parsed(N_("Season"), parse_text, description=N_("Such as 2026-2027. May stay empty."))


class MatchForm(OccasionForm):
    id = Id()

    @classmethod
    def of(cls, match: Match) -> Self:
        written = {
            "date": f"{match.date:%d-%m-%Y}",
            "breaks": format_breaks(match.breaks),
            "figures": "running" if match.running_totals else "subtotals",
            "layout": "\n".join(match.table_rules.layout),
            "values": written_table(match.table_rules.values),
            "revision": revision_of(match),
        }
        return cls(data=asdict(match) | asdict(match.table_rules) | written)

    def over(self, match: Match) -> Match:
        return replace(match, name=self.name.value, date=self.date.value, place=self.place.value)


class MalinoForm(MatchForm, SeasonalForm):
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
    strength_from_results = BooleanField(
        N_("Draw by earlier results"), description=N_("Instead of the strength in the registry.")
    )
    prefer_pairs = BooleanField(N_("Draw cells of two by preference"))

    def over(self, match: Match) -> Match:
        return replace(
            super().over(match),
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


class RoundsForm(MatchForm):
    turns = Whole(N_("Number of rounds"), highest=MOST_ROUNDS)
    single_entry = BooleanField(N_("One paper for each table suffices"))

    def over(self, match: Match) -> Match:
        match = replace(super().over(match), single_entry=self.single_entry.data)
        return match.with_rounds(self.turns.value)


class WoordspelForm(RoundsForm):
    pairing = Choice(
        N_("Pairing"),
        choices=choices_of(_PAIRINGS),
        description=N_("A round robin sets the number of rounds itself."),
    )
    layout = Parsed(
        N_("The premium squares"),
        parse_layout,
        description=N_(
            "d and t double and triple a letter, D and T a word. The rules do not say where they "
            "lie, so Tourney starts with a layout of its own. Paste yours over it."
        ),
        widget=TextArea(),
        render_kw={"class": "layout", "spellcheck": "false"},
    )

    def over(self, match: Match) -> Match:
        pairing = Pairing(self.pairing.data)
        rules = replace(match.table_rules, pairing=pairing, layout=self.layout.value)
        return replace(super().over(match), table_rules=rules)


class RondoForm(RoundsForm):
    table_size = Whole(N_("Players at a table"), lowest=2, highest=LARGEST_TABLE)
    values = Parsed(
        N_("The letters' values"),
        parse_letter_table,
        description=N_(
            "Copy them from your cards once; the next evening starts with them. Until then these "
            "are stand-ins, taken from Woordspel."
        ),
        widget=TextArea(),
    )

    def over(self, match: Match) -> Match:
        size = self.table_size.value
        rules = replace(match.table_rules, table_size=size, values=self.values.value)
        return replace(super().over(match), table_rules=rules)


def form_for(match: Match) -> MatchForm:
    forms: dict[GameKind, type[MatchForm]] = {
        GameKind.MALINO: MalinoForm,
        GameKind.WOORDSPEL: WoordspelForm,
        GameKind.RONDO: RondoForm,
    }
    return forms[match.kind].of(match)
