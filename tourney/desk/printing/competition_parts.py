"""The parts that a competition's reports share: the heading, and the matches as columns."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tourney.desk.competitions.rankings import Ranking
from tourney.desk.phrases import ranking_rules
from tourney.desk.rendering import Linked
from tourney.domain.competitions.methods import METHODS
from tourney.domain.record.match import Match
from tourney.language import _, enumeration, long_date, ngettext, on_this_clock
from tourney_reports.documents import Column, Heading, Table

_SMALL_GRID = 5000  # A grid of up to this many cells is shown however empty it is.
_MOST_CELLS_PER_RESULT = 5


def heading_of(ranking: Ranking) -> Heading:
    """Return the heading of the players' table: how it is reckoned, and up to which match."""
    table = ranking.table
    rules = ranking_rules.competition_rules(ranking.rules, len(table.matches))
    return _heading(ranking, table.matches, rules, *not_counted(ranking))


def team_heading_of(ranking: Ranking) -> Heading:
    matches = ranking.teams.matches
    rules = ranking_rules.team_table_rules(ranking.rules, len(matches))
    return _heading(ranking, matches, rules, *_not_closed(ranking))


def with_brackets_explained(heading: Heading) -> Heading:
    return replace(heading, notices=(*heading.notices, _("Dropped results are in brackets.")))


def not_counted(ranking: Ranking) -> Iterator[str]:
    """Yield a sentence for each reason why matches are not in the players' table."""
    yield from _not_closed(ranking)
    if left_out := ranking.table.left_out:
        yield _(METHODS[ranking.rules.method].left_out, matches=_names(left_out))


def is_worth_a_grid(rows: int, matches: int, results: int) -> bool:
    """Whether results fill enough of a grid. In a federation, each plays few of the matches."""
    return rows * matches <= max(_SMALL_GRID, _MOST_CELLS_PER_RESULT * results)


def match_columns(matches: Sequence[Match]) -> list[Column]:
    return [Column(_label(n), 8.5, numeric=True, traced=True) for n in range(1, len(matches) + 1)]


def matches_table(matches: Sequence[Match]) -> Table:
    columns = (
        Column(_("No."), 6),
        Column(_("Date"), 12),
        Column(_("Match"), 45),
        Column(_("Venue"), 25),
    )
    lines = tuple(
        (_label(n), match.date, link_to(match), match.place) for n, match in enumerate(matches, 1)
    )
    return Table(_("Matches"), columns, lines)


def link_to(match: Match) -> Linked:
    return Linked(match.name, "match", match.slug)


def _heading(ranking: Ranking, counted: Sequence[Match], rules: str, *notices: str) -> Heading:
    subtitle = ngettext("After {n} match", "After {n} matches", len(counted))
    extent = [_("Up to and including {match}.", match=_names(counted[-1:]))] if counted else []
    if ranking.until and ranking.rules.months:
        extent.append(_window(ranking.rules.window_start(ranking.until), ranking.until))
    elif ranking.until:
        extent.append(_("As it stood on {date}.", date=long_date(ranking.until)))
    if ranking.is_frozen and (closing := ranking.competition.closing):
        subtitle = _("Final table") + " · " + subtitle.lower()
        if closing.correction:
            subtitle += " · " + _("correction {number}", number=closing.correction)
        extent.append(_("Closed on {date}.", date=long_date(on_this_clock(closing.at).date())))
    title = ranking_rules.competition_title(ranking.name)
    return Heading(title, subtitle, notices=(rules, *extent, *notices))


def _window(start: datetime.date, end: datetime.date) -> str:
    return _("The matches from {start} to {end} count.", start=long_date(start), end=long_date(end))


def _not_closed(ranking: Ranking) -> Iterator[str]:
    if ranking.open_matches:
        yield _("Not closed, so not counted: {matches}.", matches=_names(ranking.open_matches))


def _names(matches: Sequence[Match]) -> str:
    return enumeration(f"{match.name} ({long_date(match.date)})" for match in matches)


def _label(n: int) -> str:
    return _("M{n}", n=n)
