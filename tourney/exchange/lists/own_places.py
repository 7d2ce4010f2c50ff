"""Comparing the places that a file gives with the ranks that Tourney works out."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from tourney.domain.players.player import Player
from tourney.domain.ranking.shared_ranks import shared_ranks
from tourney.domain.record.old_results import OldResult
from tourney.domain.record.scores import HIGHEST_SCORE
from tourney.exchange.tables import derived
from tourney.exchange.tables.cells import cell_at, counts_rows, number_in, place_in
from tourney.exchange.tables.table import ImportTable
from tourney.exchange.tables.titles import NAME_FIELDS, Field, has_other_figures
from tourney.language import _

_MOST_NAMED = 5
_MOST_RANKING_POINTS = 100


def ranks_of(result: OldResult) -> dict[Player, int]:
    """Return the rank of each player who has a score."""
    ranks = shared_ranks({player.id: (total,) for player, total in result.totals.items()})
    return {player: ranks[player.id] for player in result.totals}


def compare_places(table: ImportTable, ranks: Mapping[Player, int | None], advice: str) -> None:
    """Note a doubt if the file's places are not these ranks. A player's id is their row number."""
    if not table.has(Field.PLACE):
        return
    texts = dict(
        zip((str(line.number) for line in table.lines), table.texts(Field.PLACE), strict=True)
    )
    sizes, differing = Counter(ranks.values()), []
    for player, rank in ranks.items():
        place = place_in(texts[player.id])
        # A tie is often written by leaving the second place empty.
        if place == rank or (place is None and sizes[rank] > 1):
            continue
        if place and rank and rank < place < rank + sizes[rank]:
            table.doubt(None, _("The file gives equals different places. Here they share one."))
        else:
            differing.append(
                _(
                    "{player} has {theirs} there and {ours} here",
                    player=player.name,
                    theirs=place or "–",
                    ours=rank or "–",
                )
            )
    if differing:
        examples = "; ".join(differing[:_MOST_NAMED]) + ("; …" if differing[_MOST_NAMED:] else ".")
        text = _("The file's places differ from Tourney's: {examples}", examples=examples)
        table.doubt(None, f"{text} {advice}")


def doubt_ranking_points(table: ImportTable) -> None:
    """Note a doubt if the totals look like points for the places in a column that is not read."""
    header, totals = table.header, derived.figures_of(table.texts(Field.TOTAL))
    if len({*filter(None, totals)}) < 3 or max(filter(None, totals)) > _MOST_RANKING_POINTS:
        return
    cells = {row.number: row.cells for row in table.rows}
    for column in header.columns:
        if (
            column.meaning
            or column.key in header.choices.columns
            or has_other_figures(column.title)
        ):
            continue
        figures = (number_in(cell_at(cells[line.number], column.position)) for line in table.lines)
        pairs = sorted(
            (figure or 0, total) for figure, total in zip(figures, totals, strict=True) if total
        )
        in_step = all(one <= higher for (_a, one), (_b, higher) in pairwise(pairs))
        if in_step and _MOST_RANKING_POINTS < pairs[0][0] < pairs[-1][0] <= HIGHEST_SCORE:
            doubt = _(
                "“{total}” is read as the score, but looks like points for the places in "
                "“{column}”. If that has the scores, read it as the total instead.",
                total=table.titles[Field.TOTAL, 0],
                column=column.title,
            )
            table.doubt(None, doubt)


def numbers_are_places(table: ImportTable) -> bool:
    """Whether the number column, beside names, only counts the rows."""
    numbers = table.texts(Field.NUMBER)
    is_padded = any(number.startswith("0") for number in numbers)
    return any(map(table.has, NAME_FIELDS)) and counts_rows(numbers) and not is_padded


def numbers_have_ties(table: ImportTable) -> bool:
    """Whether the number column has a place twice, or leaves one out for a tie."""
    places = [place_in(text) for text in table.texts(Field.NUMBER)]
    totals = table.texts(Field.TOTAL)
    return any(
        place == above or (place is None and total and total == total_above)
        for (above, place), (total_above, total) in zip(
            pairwise(places), pairwise(totals), strict=True
        )
        if above
    )


def numbers_follow_totals(table: ImportTable) -> bool:
    """Whether the rows are sorted on their totals, so that counting them gives their places."""
    return derived.is_descending(derived.figures_of(table.texts(Field.TOTAL)))
