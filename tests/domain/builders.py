"""These builders make records in memory, so that the rules are tested without a database."""

import datetime

from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.players.player import Player
from tourney.domain.record.disqualifications import Disqualification
from tourney.domain.record.lineup import Change, ChangeKind, Lineup
from tourney.domain.record.match import Match
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.participation import Participation
from tourney.domain.record.scores import Reading, Source, Stamp, Tops, WrittenScore, parse_subtotal
from tourney.domain.seating.lineup_edits import seat_draw

STAMP = Stamp("test", datetime.datetime(2027, 1, 16, tzinfo=datetime.UTC))


def match(turns=6, breaks=(3,), **settings):
    """Return a match, by default one of six turns with a break after the third."""
    return Match("id", "m", "M", datetime.date(2027, 1, 16), turns=turns, breaks=breaks, **settings)


def lineup_of(cells):
    """Return a drawn line-up. Each letter in ["abc", "de"] is a player in that cell."""
    return seat_draw(
        Lineup({player: Participation(player) for cell in cells for player in cell}), cells
    )


def reading(player, block, source, text):
    """Return a reading from "12" for a subtotal, "3 4 5=" for turns, or "3 4 5=12" for both."""
    turns, _equals, subtotal = text.rpartition("=")
    written_score = WrittenScore.of(
        parse_subtotal(subtotal), tuple(map(parse_subtotal, turns.split()))
    )
    return Reading(player, block, Source(source), written_score, STAMP)


def papers(player, sheet, strip=None):
    """Return the readings for one text per block. By default the strip repeats the sheet."""
    both = {"sheet": sheet, "strip": sheet if strip is None else strip}
    return [
        reading(player, block, source, text)
        for source, texts in both.items()
        for block, text in enumerate(texts, 1)
        if text
    ]


def check(
    readings,
    participations=(),
    rulings=(),
    tops=(),
    categories=None,
    maximum=None,
    disqualified=(),
    **settings,
):
    """Return the cross-check of a match in which everyone with a reading or a place plays."""
    placed = {r.player: Participation(r.player) for r in readings} | {
        p.player: p for p in participations
    }
    players = (Player(p, p, "", p, category=(categories or {}).get(p, "")) for p in sorted(placed))
    return CrossCheck(
        MatchRecord(
            match(**settings),
            tuple(players),
            changes=(Change(ChangeKind.CHECK_IN, STAMP, placed=tuple(placed.values())),),
            readings=tuple(readings),
            rulings=tuple(rulings),
            tops=(Tops(tuple(tops), STAMP, maximum),),
            announcements=(),
            reopenings=(),
            disqualifications=tuple(Disqualification(p, "cheating", STAMP) for p in disqualified),
        )
    )
