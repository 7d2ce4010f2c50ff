"""The secrets that a browser has given, which its session keeps for each match.

A cell's phone has no row in the database. Each request checks its secret again, so that renewing
the secret shuts it out.
"""

from flask import session

from tourney.desk.hall import hall_plan, phones
from tourney.domain.record.match import Match
from tourney.web.current import desk

_SHEETS = "sheets"  # By match id, this has the latest secret and every cell that one was given for.


def remember(match: Match, cell: int, secret: str) -> None:
    """Keep a secret that was right. Those of the hall's earlier matches stay, for what waits."""
    hosted = hall_plan.hosted(desk())
    kept = {key: sheet for key, sheet in session.get(_SHEETS, {}).items() if key in hosted}
    cells = sorted({*cells_given(match), cell})
    session[_SHEETS] = kept | {match.id: {"secret": secret, "cells": cells}}


def has_given_any() -> bool:
    return _SHEETS in session


def own_cell(match: Match | None) -> int | None:
    """Return the cell whose secret this browser gave last, for as long as that secret holds."""
    if match and (sheet := session.get(_SHEETS, {}).get(match.id)):
        return phones.cell_with(desk(), match, sheet["secret"])
    return None


def cells_given(match: Match) -> list[int]:
    """Return every cell whose secret this browser has given, even if that no longer holds."""
    return list(session.get(_SHEETS, {}).get(match.id, {}).get("cells", ()))
