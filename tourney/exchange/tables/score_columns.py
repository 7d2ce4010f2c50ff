"""Finding the columns with scores from what they hold: evenings, blocks, or one total."""

from collections.abc import Sequence
from itertools import product

from tourney.domain.dates import date_in
from tourney.domain.record.scores import HIGHEST_SCORE
from tourney.exchange.tables import derived
from tourney.exchange.tables.cells import counts_rows, is_whole, mostly, number_in, shown
from tourney.exchange.tables.guesses import Guesses
from tourney.exchange.tables.titles import (
    NUMBERED_FIELDS,
    SCORE_FIELDS,
    Field,
    has_other_figures,
    is_carried_over,
    likely_meaning_of,
    meaning_of,
)

_HIGHEST_TURN = 150  # Columns 1, 2, 3… with higher figures are evenings, and not turns.
_GAPS_IN_A_SEASON = 0.05  # People miss evenings, but hardly ever a part of one.
_MOST_DERIVED = 6  # So many sums, means and counts can stand side by side.
_TOTAL = Field.TOTAL, 0


def find_evenings(guesses: Guesses) -> None:
    """Take the columns of scores for evenings, if this is a season's table."""
    if Field.EVENING not in guesses.shape.uses:
        return
    guesses.drop(
        [
            position
            for position in guesses.having(Field.EVENING)
            if _holds_percentages(guesses, position)
        ]
    )
    guesses.drop(_standings_so_far(guesses))
    dated, numbered = guesses.having(Field.EVENING), _numbered_evenings(guesses)
    undated = _without_derived(guesses, [*numbered, *_unknown_scores(guesses)], dated)
    if dated or numbered or (len(undated) > 1 and _may_be_a_season(guesses, undated)):
        guesses.meanings |= dict.fromkeys(undated, (Field.EVENING, 0))
        guesses.drop(guesses.having(*NUMBERED_FIELDS, Field.MAXIMUM, Field.DATE))
        guesses.drop(guesses.having(Field.TOTAL)[1:])  # A season's own total is only compared.


def find_total(guesses: Guesses) -> None:
    """Find the scores if no sure title shows them, and choose between two totals if we can."""
    likely, unknown = guesses.sheet.title_rows.likely, _unknown_scores(guesses)
    totals = [position for position in unknown if likely.get(position) == _TOTAL]
    if guesses.having(Field.EVENING):
        guesses.meanings |= dict.fromkeys([] if guesses.having(Field.TOTAL) else totals[:1], _TOTAL)
        return
    _prefer_the_evenings_own_column(guesses)
    missing = {field for field, _n in guesses.shape.missing(guesses.meanings)}
    blocks = {p: likely[p] for p in unknown if p in likely and likely[p][0] is Field.BLOCK}
    if missing.intersection(SCORE_FIELDS) and len(set(blocks.values())) == len(blocks):
        guesses.meanings |= blocks
    parts = [*map(guesses.figures, guesses.having(Field.BLOCK) or guesses.having(Field.TURN))]
    if guesses.having(Field.TOTAL):
        _choose_between_twins(guesses, parts)
    elif parts:
        sums = [
            position for position in totals if derived.is_sum_of(guesses.figures(position), parts)
        ]
        guesses.meanings |= dict.fromkeys(sums[:1], _TOTAL)
    elif Field.TOTAL in missing and len(totals) == 1:
        guesses.meanings[totals[0]] = _TOTAL
    elif Field.TOTAL in missing:
        _guess_total(guesses, totals or unknown)


def _holds_percentages(guesses: Guesses, position: int) -> bool:
    has_fractions = mostly(lambda cell: not is_whole(cell), guesses.column(position))
    return position not in guesses.chosen and has_fractions and any(guesses.figures(position))


def _standings_so_far(guesses: Guesses) -> list[int]:
    """Return the dated columns that add up the evenings before them, as "Stand op 5/2" does."""
    dated, evenings, standings = guesses.having(Field.EVENING), list[int](), []
    sums = [0.0 for position in dated[:1] for _figure in guesses.figures(position)]
    for position in dated:
        own = guesses.figures(position)
        # After only one evening, an equal column is its standing only if it has the same date.
        may_be_sums = len(evenings) > 1 or any(_share_a_day(guesses, position, p) for p in evenings)
        is_standing = derived.is_copy_of(own, sums) or (
            position == dated[-1]
            and len(evenings) > 2
            and derived.best_count(own, [*map(guesses.figures, evenings)]) is not None
        )
        if may_be_sums and is_standing and position not in guesses.chosen:
            standings.append(position)
        else:
            evenings.append(position)
            sums = [so_far + (figure or 0) for so_far, figure in zip(sums, own, strict=True)]
    return standings


def _share_a_day(guesses: Guesses, *positions: int) -> bool:
    dates = (date_in(guesses.title(position)) for position in positions)
    return len({date and (date.day, date.month) for date in dates}) == 1


def _numbered_evenings(guesses: Guesses) -> list[int]:
    numbered = [
        position
        for position in guesses.having(Field.TURN)
        if guesses.title(position).isdecimal() and position not in guesses.chosen
    ]
    figures = (figure or 0 for position in numbered for figure in guesses.figures(position))
    return numbered if max(figures, default=0) > _HIGHEST_TURN else []


def _without_derived(guesses: Guesses, positions: Sequence[int], dated: Sequence[int]) -> list[int]:
    """Leave out the columns at either end that follow from the evenings."""
    kept = sorted(positions)
    for position in dict.fromkeys([*kept[::-1][:_MOST_DERIVED], *kept[:_MOST_DERIVED]]):
        others = sorted({*dated, *kept})
        before = [guesses.figures(other) for other in others if other < position]
        after = [guesses.figures(other) for other in others if other > position]
        # The nearest columns may be derived too, so also try without them.
        groups = [side[skip:] for side in (before[::-1], after) for skip in range(4)]
        if any(
            derived.is_derived(guesses.figures(position), group) for group in groups if group[1:]
        ):
            kept.remove(position)
    return kept


def _may_be_a_season(guesses: Guesses, undated: Sequence[int]) -> bool:
    """Whether columns without dates are evenings, and not the parts of one dated match."""
    if guesses.having(*NUMBERED_FIELDS, Field.DATE):
        return False
    sheet = guesses.sheet
    texts = [sheet.grid.name, *(shown(cell) for _number, cells in sheet.above for cell in cells)]
    rows = [row for row in zip(*map(guesses.figures, undated), strict=True) if any(row)]
    gaps = sum(not figure for row in rows for figure in row) / (len(rows) * len(undated) or 1)
    return gaps > _GAPS_IN_A_SEASON or not any(map(date_in, texts))


def _prefer_the_evenings_own_column(guesses: Guesses) -> None:
    """Take the evening's own column, if the total is that plus the standing before the evening."""
    titles = guesses.sheet.title_rows.titles
    earlier = [position for position, title in enumerate(titles) if is_carried_over(title)]
    totals = guesses.having(Field.TOTAL)
    if not earlier or any(position in guesses.chosen for position in totals):
        return
    candidates = [*totals, *_unknown_scores(guesses)]
    for before, total, own in product(earlier[:1], totals[::-1][:2], candidates):
        rows = zip(*map(guesses.figures, (before, own, total)), strict=True)
        fits = all((one or 0) + (other or 0) == (both or 0) for one, other, both in rows)
        if fits and own not in (before, total):
            guesses.drop([*totals, *(p for p in guesses.having(Field.PLACE) if p == before)])
            guesses.guess(own, Field.TOTAL)
            return


def _choose_between_twins(guesses: Guesses, parts: Sequence[derived.Figures]) -> None:
    """Of two columns with a total's title, keep the only one that adds up or has whole numbers."""
    twins = [position for position in guesses.having(Field.TOTAL) if position not in guesses.chosen]
    sums = [position for position in twins if derived.is_sum_of(guesses.figures(position), parts)]
    fitting = sums or [position for position in twins if mostly(is_whole, guesses.column(position))]
    if len(fitting) == 1:
        guesses.drop([position for position in twins if position not in fitting])


def _guess_total(guesses: Guesses, candidates: Sequence[int]) -> None:
    """Take the only candidate, or the sum of the others, or the one that orders the rows."""
    figures = {position: guesses.figures(position) for position in candidates}
    sums = [
        position
        for position, own in figures.items()
        if derived.is_sum_of(own, [other for other in figures.values() if other is not own])
    ]
    in_order = [position for position, own in figures.items() if derived.is_descending(own)]
    for (position,) in [group for group in (candidates, sums, in_order) if len(group) == 1][:1]:
        guesses.guess(position, Field.TOTAL)


def _unknown_scores(guesses: Guesses) -> list[int]:
    """Return the unused columns that could hold scores, going by their titles and figures."""
    return [
        position
        for position in guesses.free()
        if _may_title_scores(guesses.title(position))
        and any(guesses.figures(position))
        and mostly(_is_score, guesses.column(position))
        and not counts_rows(guesses.column(position))
    ]


def _may_title_scores(title: str) -> bool:
    is_known = meaning_of(title) and not title[-1].isdecimal()
    field, _n = likely_meaning_of(title) or _TOTAL
    return field in SCORE_FIELDS and not (is_known or has_other_figures(title) or date_in(title))


def _is_score(cell: str) -> bool:
    return is_whole(cell) and (number_in(cell) or 0) <= HIGHEST_SCORE
