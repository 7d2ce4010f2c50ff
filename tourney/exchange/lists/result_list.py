"""Reading a whole result from a table: names, with scores by turn, by block, or only in total."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from tourney.domain.players.player import Player
from tourney.domain.record.match import (
    MOST_BREAKS,
    MOST_TURNS,
    USUAL_TURNS,
    cut_in_blocks,
    usual_breaks,
)
from tourney.domain.record.old_results import OldResult
from tourney.domain.record.scores import WrittenScore, parse_subtotal
from tourney.exchange.lists.player_list import listed_players
from tourney.exchange.lists.score_list import WHO, added_up, written_scores_in, wrong_total
from tourney.exchange.tables.headers import Shape
from tourney.exchange.tables.table import NAME_FIELDS, ImportTable
from tourney.exchange.tables.titles import NUMBERED_FIELDS, Field
from tourney.language import N_, _
from tourney.refusal import Refusal

_USUAL_BLOCK_LENGTH = 7

RESULT_LIST = Shape(
    uses=(*WHO, Field.CLUB, Field.CATEGORY, Field.TOTAL, *NUMBERED_FIELDS),
    needs=(WHO, (Field.TOTAL, *NUMBERED_FIELDS)),
    advice=N_(
        "A column was not found. The list needs a column “name”, "
        "and a column “total” or columns such as “block 1” or “turn 1”."
    ),
)


def listed_result(table: ImportTable, unnamed: Callable[[str], Player]) -> OldResult:
    """Return the result in a table. Each player's id is their row number.

    The subtotals are read as running totals only if, in more than one row and in all that have
    scores, they rise steeply and end at the row's total.
    """
    turns, breaks = _turns_and_breaks(table)
    blocks = cut_in_blocks(turns, breaks)
    written_scores = {line.number: written_scores_in(table, line, blocks) for line in table.lines}
    totals = {line.number: table.read(line, Field.TOTAL, parse_subtotal) for line in table.lines}
    players = {
        row: replace(player, id=str(row)) for row, player in listed_players(table, unnamed).items()
    }

    rising = {
        row: subtotals
        for row, row_scores in written_scores.items()
        if (subtotals := _running_totals(row_scores))
    }
    is_running = len(rising) > 1 and len(rising) == sum(map(any, written_scores.values()))
    if is_running and not all(
        (row_total := totals[row]) and row_total.points == subtotals[-1]
        for row, subtotals in rising.items()
    ):
        is_running = False
        if not any(totals.values()):
            table.doubts.append(
                _("The blocks look like running totals, but are added up. A column “total” tells.")
            )

    mismatches, with_gaps = {}, []
    for row, player in players.items():
        total, added = totals[row], added_up(written_scores[row], is_running)
        if total and total.points != added:
            mismatches[row] = wrong_total(player, total.points, added)
            if not all(
                score.subtotal or (score.turns and all(score.turns))
                for score in written_scores[row]
            ):
                with_gaps.append(row)

    # If a row's scores have gaps and miss its total, only that total is known. Then use the
    # totals for everyone, provided that everyone with scores has one.
    by_totals = not any(map(any, written_scores.values())) or (
        with_gaps and all(totals[row] for row in players if any(written_scores[row]))
    )
    if by_totals:
        if any(map(any, written_scores.values())):
            table.doubt(with_gaps[0], _("Some scores are missing, so only the totals are used."))
        mismatches = {row: text for row, text in mismatches.items() if row not in with_gaps}
        breaks, written_scores = (), {row: [WrittenScore(total)] for row, total in totals.items()}
    scores = {player: written_scores[row] for row, player in players.items()}
    return OldResult(turns, breaks, scores, mismatches, is_running)


def numbers_are_places(table: ImportTable) -> bool:
    """Whether the number column, beside names, only counts like places: 1, 2, 2, 4."""
    texts = [text.rstrip(".") for text in table.texts(Field.NUMBER)]
    steps = enumerate(pairwise(["", *texts]), 1)
    is_named = any(map(table.has, NAME_FIELDS))
    is_count = all(text == str(n) or (text == before and n > 1) for n, (before, text) in steps)
    return is_named and is_count and len(texts) > 2


def _running_totals(written_scores: Sequence[WrittenScore]) -> list[int]:
    """Return the subtotals if each is so much higher that it seems to include the one before.

    Otherwise return an empty list.
    """
    points = [
        written_score.subtotal.points for written_score in written_scores if written_score.subtotal
    ]
    is_complete = len(points) == len(written_scores) > 1
    return (
        points
        if is_complete and all(later > 1.25 * earlier for earlier, later in pairwise(points))
        else []
    )


def _turns_and_breaks(table: ImportTable) -> tuple[int, tuple[int, ...]]:
    """Return the number of turns, and the breaks, that fit the columns with scores."""
    for field, most in ((Field.BLOCK, MOST_BREAKS + 1), (Field.TURN, MOST_TURNS)):
        for n, title in table.filled(field).items():
            if not 1 <= n <= most:
                raise Refusal(_("A match cannot have a “{column}”.", column=title))
    blocks, turns = (max(table.filled(field), default=0) for field in NUMBERED_FIELDS)
    if not blocks:
        return turns or USUAL_TURNS, usual_breaks(turns)
    is_unusual = turns % _USUAL_BLOCK_LENGTH and not turns % blocks
    length = turns // blocks if is_unusual else min(_USUAL_BLOCK_LENGTH, MOST_TURNS // blocks)
    turns = max(turns, length * blocks)
    return turns, tuple(range(length, turns, length))[:MOST_BREAKS]
