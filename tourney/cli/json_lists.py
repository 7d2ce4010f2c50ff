"""The JSON that other programs rely on. Keys may be added, but never renamed or translated."""

from collections.abc import Sequence
from decimal import Decimal

from tourney.desk.results import Bulletin
from tourney.desk.seating import Seating
from tourney.domain.crosscheck import CrossCheck
from tourney.domain.match import Match
from tourney.domain.players import Player

Json = dict[str, object]


def players(listed: Sequence[Player]) -> Json:
    return {
        "players": [
            {
                "number": player.number,
                "name": player.name,
                "club": player.club,
                "category": player.category,
                "strength": player.strength,
                "guest": player.guest,
                "retired": player.retired,
            }
            for player in listed
        ]
    }


def matches(listed: Sequence[tuple[Match, bool]]) -> Json:
    return {
        "matches": [
            {"id": match.slug, "name": match.name, "date": match.date.isoformat(), "closed": closed}
            for match, closed in listed
        ]
    }


def draw(seating: Seating) -> Json:
    record = seating.record
    return {
        "seed": record.seed,
        "repeats": len(seating.quality.repeats),
        "cells": [
            {
                "cell": cell,
                "players": [record.by_id[p.player].number for p in places if p.cell == cell],
                "strength": seating.quality.strengths[cell],
            }
            for cell, places in record.lineup.cells.items()
        ],
    }


def check(crosscheck: CrossCheck, after: int) -> Json:
    return {
        "counts": crosscheck.counts(after),
        "problems": [
            {
                "number": crosscheck.record.by_id[problem.verdict.player].number,
                "block": problem.verdict.block.number,
                "kind": problem.kind,
                "sheet": problem.verdict.sheet.score,
                "strip": problem.verdict.strip.score,
                "hint": problem.hint,
                "turns": problem.turns,
                "proposed": problem.proposed,
            }
            for problem in crosscheck.problems(after)
        ],
        "unreached_tops": [
            {"turn": turn, "top": top, "best": best}
            for turn, top, best in crosscheck.unreached_tops(after)
        ],
    }


def standings(bulletin: Bulletin, back_to_front: bool) -> Json:
    listed, players = bulletin.standings, bulletin.record.by_id
    return {
        "after": listed.after,
        "provisional": listed.provisional,
        "official": bulletin.official,
        "correction": len(bulletin.earlier),
        "rows": [
            {
                "rank": row.rank,
                "number": players[row.player].number,
                "name": players[row.player].name,
                "club": row.club,
                "blocks": row.blocks,
                "total": row.total,
                "percent": _number(row.percent),
                "percent_of_winner": _number(row.percent_of_winner),
                "category": row.category,
                "category_rank": row.category_rank,
                "gap": row.gap,
                "places_gained": row.gained,
                "left_after": row.left_after,
            }
            for row in listed.ordered(back_to_front)
        ],
    }


def _number(value: Decimal | None) -> float | None:
    return None if value is None else float(value)
