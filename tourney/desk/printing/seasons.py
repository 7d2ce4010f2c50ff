"""The reports of a season's standings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from tourney.desk.phrases import ranking_rules
from tourney.desk.printing.columns import name_of, place_column, player_columns
from tourney.desk.printing.groupings import View, categories_report, clubs_report, titled
from tourney.desk.rendering import Linked, report
from tourney.desk.results.seasons import Season
from tourney.domain.ranking.arithmetic import rounded
from tourney.domain.ranking.season import SeasonResult, SeasonRow, SeasonTable
from tourney.domain.ranking.season_methods import METHODS, Method
from tourney.domain.ranking.shared_ranks import by_category, ordered
from tourney.domain.record.match import Match
from tourney.language import _, enumeration, long_date, ngettext
from tourney_reports.documents import Column, Dropped, Heading, Report, Table, Value


def season_report(season: Season, view: View, back_to_front: bool = False) -> Report:
    """Return a season's standings in the chosen view.

    The view by player also has each player's result in each match, and the list of matches.
    """
    table, heading = season.table, _heading(season)
    method = table.rules.method
    if view is View.CLUBS:
        teams = ordered(season.teams, back_to_front)
        return clubs_report(
            titled(heading, view),
            teams,
            table.rules.team,
            season.labels,
            lambda points: shown_merit(points, method),
        )
    if view is View.CATEGORIES:
        lines = tuple(
            (
                category,
                row.category_rank,
                *_player_cells(row),
                shown_merit(row.merit(method), method),
                row.rank,
            )
            for category, category_rows in by_category(table.rows, back_to_front).items()
            for row in category_rows
        )
        return categories_report(titled(heading, view), merit_title(method), lines)
    rows = ordered(table.rows, back_to_front)
    if any(season_result.dropped for row in rows for season_result in row.season_results):
        brackets = _("Dropped results are in brackets.")
        heading = replace(heading, notices=(*heading.notices, brackets))
    details = (_season_results(table, rows), _matches(table.matches)) if table.matches else ()
    return report(heading, _ranking(table, rows), *details)


def _heading(season: Season) -> Heading:
    count = len(season.table.matches)
    return Heading(
        _("Season {season}", season=season.name),
        ngettext("After {n} match", "After {n} matches", count),
        notices=(ranking_rules.season_rules(season.table.rules), *not_counted(season)),
    )


def not_counted(season: Season) -> Iterator[str]:
    def names(matches: Sequence[Match]) -> str:
        return enumeration(f"{match.name} ({long_date(match.date)})" for match in matches)

    if season.open_matches:
        yield _("Not closed, so not counted: {matches}.", matches=names(season.open_matches))
    if left_out := season.table.left_out:
        yield _("Not counted, as no percent is known: {matches}.", matches=names(left_out))


def _ranking(table: SeasonTable, rows: Sequence[SeasonRow]) -> Table:
    method = table.rules.method
    columns = (
        place_column(),
        *player_columns(),
        Column(_("Played"), 10, numeric=True),
        Column(_("Counted"), 9, numeric=True),
        Column(merit_title(method), 14.5, numeric=True, strong=True),
        Column(_("Remark"), 26, aside=True),
    )
    lines = tuple(
        (
            row.rank,
            *_player_cells(row),
            row.category,
            len(row.season_results),
            len(row.counted),
            shown_merit(row.merit(method), method),
            _remark(row, table.rules.minimum),
        )
        for row in rows
    )
    return Table(_("Standings"), columns, lines)


def _season_results(table: SeasonTable, rows: Sequence[SeasonRow]) -> Table:
    def shown(season_result: SeasonResult | None) -> Value:
        if season_result is None:
            return None
        figure = shown_merit(season_result.value, table.rules.method)
        return Dropped(figure) if season_result.dropped else figure

    def line(row: SeasonRow) -> tuple[Value, ...]:
        results = {season_result.match: season_result for season_result in row.season_results}
        figures = (shown(results.get(match)) for match in table.matches)
        return row.rank, row.player.number, name_of(row.player), *figures

    lines = tuple(map(line, rows))
    keys = (place_column(), *player_columns()[:2])
    by_match = (
        Column(_match_label(n), 8.5, numeric=True) for n in range(1, len(table.matches) + 1)
    )
    return Table(_("By match"), (*keys, *by_match), lines, key_columns=len(keys))


def _matches(matches: Sequence[Match]) -> Table:
    columns = (
        Column(_("No."), 6),
        Column(_("Date"), 12),
        Column(_("Match"), 45),
        Column(_("Venue"), 25),
    )
    lines = tuple(
        (_match_label(n), match.date, Linked(match.name, "match", match.slug), match.place)
        for n, match in enumerate(matches, 1)
    )
    return Table(_("Matches"), columns, lines)


def _match_label(n: int) -> str:
    return _("M{n}", n=n)


def _player_cells(row: SeasonRow) -> tuple[str, str, str]:
    return row.player.number, name_of(row.player), row.player.club


def _remark(row: SeasonRow, minimum: int) -> str:
    remarks = [_("guest")] if row.player.guest else []
    if not row.rank:
        needed = minimum - len(row.season_results)
        remarks.append(ngettext("needs {n} more match", "needs {n} more matches", needed))
    return ", ".join(remarks)


def merit_title(method: Method) -> str:
    return _("Points") if METHODS[method].is_summed else _("Mean %")


def shown_merit(value: Fraction, method: Method) -> int | Decimal:
    """Return an exact figure as it is shown: whole points, or a rounded percentage."""
    return int(value) if METHODS[method].is_summed else rounded(value)
