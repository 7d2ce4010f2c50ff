"""Reading a whole result from a table: names, with scores by turn, by block, or only in total."""

from collections.abc import Callable, Mapping, Sequence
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
from tourney.domain.record.old_results import OldResult, added_up
from tourney.domain.record.scores import Figure, WrittenScore, parse_subtotal
from tourney.exchange.lists.player_list import listed_players
from tourney.exchange.lists.score_list import WHO, written_scores_in, wrong_total
from tourney.exchange.lists.stated_maximum import maxima_of_result, with_maximum
from tourney.exchange.tables.cells import cell_at, is_figure
from tourney.exchange.tables.shapes import Shape
from tourney.exchange.tables.table import ImportTable
from tourney.exchange.tables.titles import NUMBERED_FIELDS, Field
from tourney.language import N_, _
from tourney.refusal import Refusal

_USUAL_BLOCK_LENGTH = 7

_STEEP = (
    0.75  # A running total grows about as fast as the number of blocks, and at least this fast.
)

RESULT_LIST = Shape(
    "result",
    uses=(
        *WHO,
        Field.CLUB,
        Field.TEAM,
        Field.CATEGORY,
        Field.TOTAL,
        *NUMBERED_FIELDS,
        Field.PLACE,
        Field.MAXIMUM,
    ),
    needs=(WHO, (Field.TOTAL, *NUMBERED_FIELDS)),
    advice=N_(
        "The list needs a column “name”, "
        "and a column “total” or columns such as “block 1” or “turn 1”."
    ),
)

ScoresByRow = dict[int, list[WrittenScore]]


def listed_result(
    table: ImportTable, unnamed: Callable[[str], Player], ask_if_running: Callable[[], bool]
) -> OldResult:
    """Return the result in a table. Each player's id is their row number.

    `ask_if_running` is called if the blocks look like running totals, and no total shows it.
    """
    turns, breaks = _turns_and_breaks(table)
    blocks = cut_in_blocks(turns, breaks)
    written_scores = {line.number: written_scores_in(table, line, blocks) for line in table.lines}
    totals = {line.number: table.read(line, Field.TOTAL, parse_subtotal) for line in table.lines}
    totals |= dict.fromkeys(_rows_of_absentees(table, totals))
    players = players_by_row(table, unnamed)
    is_running = _ends_at_totals(written_scores, totals) or (
        not any(totals.values()) and _rise_steeply(written_scores) and ask_if_running()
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
    result = OldResult(turns, breaks, scores, mismatches, is_running)
    result, warning = with_maximum(result, maxima_of_result(table, is_running))
    if warning:
        table.doubt(None, warning)
    return result


def players_by_row(table: ImportTable, unnamed: Callable[[str], Player]) -> dict[int, Player]:
    """Return the players of a table with results, each with their row number for an id."""
    listed = listed_players(table, unnamed)
    return {row: replace(player, id=str(row)) for row, player in listed.items()}


def rise_steeply(rows: Sequence[Sequence[int]]) -> bool:
    """Whether rows of figures never fall, and together grow as running totals would."""
    if len(rows) < 2 or any(one > later for row in rows for one, later in pairwise(row)):
        return False
    sums = [sum(column) for column in zip(*rows, strict=True)]
    return len(sums) > 1 and sums[-1] > _STEEP * len(sums) * sums[0] > 0


def _rows_of_absentees(table: ImportTable, totals: Mapping[int, Figure | None]) -> list[int]:
    """Return the rows whose total is 0 because it adds up empty cells. Those players were absent.

    The cells in question are blocks, turns or unknown columns, in which most others have a figure.
    """
    cells, meanings = {row.number: row.cells for row in table.rows}, table.header.meanings
    with_points = [cells[row] for row, total in totals.items() if total and total.points]
    filled = [
        position
        for position in range(min(meanings), max(meanings) + 1)
        if 2 * sum(is_figure(cell_at(row, position)) for row in with_points) > len(with_points)
    ]
    parts = [p for p in filled if p not in meanings or meanings[p][0] in NUMBERED_FIELDS]
    return [
        row
        for row, total in totals.items()
        if total
        and not total.points
        and parts
        and not any(is_figure(cell_at(cells[row], position)) for position in parts)
    ]


def _ends_at_totals(written_scores: ScoresByRow, totals: Mapping[int, Figure | None]) -> bool:
    """Whether more rows end at their total than add up to it, which makes them running totals."""
    ending = adding = 0
    for row, scores in written_scores.items():
        if (total := totals[row]) and (points := _subtotals(scores)):
            ending += points[-1] == total.points and points == sorted(points)
            adding += sum(points) == total.points
    return ending > adding


def _rise_steeply(written_scores: ScoresByRow) -> bool:
    rows = [_subtotals(scores) for scores in written_scores.values() if any(scores)]
    return all(rows) and rise_steeply(rows)


def _subtotals(written_scores: Sequence[WrittenScore]) -> list[int]:
    """Return a row's subtotals if it has one for each of several blocks, and else nothing."""
    points = [score.subtotal.points for score in written_scores if score.subtotal]
    return points if len(points) == len(written_scores) > 1 else []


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
