"""The coordinates of the charts, which templates/desk/charts.html draws as SVG."""

import math
from dataclasses import dataclass

from tourney.desk.results.careers import Career
from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.ranking.match_ranking import ranks_after
from tourney.domain.record.match import Block
from tourney.games.registry import game_of
from tourney.language import _, numeral

WIDTH = 760
_LEADERS = 8  # The chart of places follows those who end in the first so many.
_MOST_LINES = 12  # A large tie among the leaders is cut off here.
_MOST_RESULTS = 40
_MOST_DATES = 8
_LONGEST_LABEL = 30


@dataclass(frozen=True)
class Point:
    """A position in a chart, with its label and its tooltip."""

    x: float
    y: float
    text: str
    tip: str = ""


@dataclass(frozen=True)
class Trail:
    """A player's line through the standings. `trend` is the sign of the places gained."""

    label: str
    tip: str
    points: list[Point]
    trend: int
    is_chosen: bool


@dataclass(frozen=True)
class RankChart:
    """A chart of how the places moved. `stops` are the labels above the blocks."""

    stops: list[Point]
    trails: list[Trail]
    height: int
    width: int = WIDTH


@dataclass(frozen=True)
class FormChart:
    """A chart of a player's results. `levels` and `dates` are the labels on its two axes."""

    levels: list[Point]
    dates: list[Point]
    points: list[Point]
    height: int = 210
    width: int = WIDTH


def rank_chart(check: CrossCheck, last: Block, chosen: str = "") -> RankChart | None:
    """Chart the places, block by block, of the leaders after block `last` and of a chosen player.

    Each of the first places has its own height. Lower places follow in their order under those, and
    players who share a rank get a line each. There is no chart for a single block, or if nobody has
    a rank.
    """
    record = check.record
    left, right, top, line_height = 40, 480, 48, 26
    method = game_of(record.match).ranking
    by_block = [ranks_after(check, n, method) for n in range(1, last.number + 1)]
    ranked = [player.id for player in record.entrants if player.id in by_block[-1]]
    if len(by_block) < 2 or not ranked:
        return None
    ranked.sort(key=by_block[-1].__getitem__)
    leaders = [player for player in ranked if by_block[-1][player] <= _LEADERS][:_MOST_LINES]
    players = [player for player in ranked if player in leaders or player == chosen]
    stops, points = [], {player: list[Point]() for player in players}
    for index, ranks in enumerate(by_block):
        x = round(left + index * (right - left) / (len(by_block) - 1))
        stops.append(Point(x, 16, _("after {turn}", turn=record.match.blocks[index].last)))
        row = -1
        for player in sorted(players, key=ranks.__getitem__):
            row = max(row + 1, ranks[player] - 1 if ranks[player] <= _LEADERS else _LEADERS + 1)
            points[player].append(Point(x, top + row * line_height, str(ranks[player])))

    def trail(player: str) -> Trail:
        label, gained = record.labels[player], by_block[0][player] - by_block[-1][player]
        tip = f"{label}: {' → '.join(point.text for point in points[player])}"
        if len(label) > _LONGEST_LABEL:
            label = f"{label[: _LONGEST_LABEL - 9]}…{label[-8:]}"
        return Trail(label, tip, points[player], (gained > 0) - (gained < 0), player == chosen)

    lowest = max(point.y for line in points.values() for point in line)
    return RankChart(stops, [*map(trail, players)], round(lowest) + line_height)


def form_chart(career: Career) -> FormChart | None:
    """Chart a player's percent of the winner over the latest matches, if any has one."""
    left, right, top, bottom = 80, WIDTH - 45, 22, 175
    percents = [
        (result.match, row.percent_of_winner)
        for result, row in career.results
        if row.percent_of_winner is not None
    ][-_MOST_RESULTS:]
    if not percents:
        return None
    floor = min(80, 10 * math.floor(min(percent for _match, percent in percents) / 10))

    def height_of(percent: float) -> float:
        return round(bottom - (percent - floor) * (bottom - top) / (100 - floor), 1)

    points, dates, date_step = [], [], math.ceil(len(percents) / _MOST_DATES)
    for index, (match, percent) in enumerate(percents):
        x = round(
            left + (right - left) * (index / (len(percents) - 1) if len(percents) > 1 else 0.5)
        )
        text = numeral(round(percent)) if len(percents) <= _MOST_RESULTS / 2 else ""
        points.append(
            Point(x, height_of(float(percent)), text, f"{match.name}: {numeral(percent)}%")
        )
        if index % date_step == 0:
            dates.append(Point(x, bottom + 24, f"{match.date:%d-%m-%y}"))
    steps = range(100, floor - 1, -10 if floor >= 50 else -20)
    return FormChart([Point(46, height_of(step), f"{step}%") for step in steps], dates, points)
