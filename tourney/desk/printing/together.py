"""The standings of a day's games together, as a table and as a proclamation."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from tourney.desk import phrases
from tourney.desk.printing import calls, standings
from tourney.desk.printing.columns import columns_for, name_of, place_column
from tourney.desk.rendering import Document, Format, report
from tourney.desk.results.together import Together
from tourney.domain.competitions.day_table import DayRow
from tourney.domain.ranking.shared_ranks import ordered
from tourney.language import _, ngettext
from tourney_reports.documents import Column, Heading, Mention, Proclamation, Report, Table


def together_document(together: Together, form: Format, back_to_front: bool) -> Document:
    """Return the standings as a report, or as the proclamation for a PDF that is back to front."""
    if back_to_front and form is Format.PDF:
        return proclamation(together)
    return together_report(together, back_to_front)


def together_report(together: Together, back_to_front: bool = False) -> Report:
    columns = (
        place_column(),
        *columns_for(together.players.values()),
        *(Column(_game(n), 8, numeric=True) for n in range(1, len(together.lists) + 1)),
        Column(_("Total"), 8, numeric=True, strong=True),
        Column(_("Remark"), 26, aside=True),
    )
    lines = tuple(
        (
            row.rank,
            (player := together.players[row.latest.player]).number,
            name_of(player),
            row.latest.club,
            row.latest.category,
            *row.totals,
            row.total,
            _missed(row),
        )
        for row in ordered(together.rows, back_to_front)
    )
    return report(heading(together), Table(_("Standings"), columns, lines))


def proclamation(together: Together) -> Proclamation:
    """Return the sheet to read aloud, last place first. Players without a rank are left out."""
    ranks = []
    for rank, group in groupby(ordered(together.rows, True), key=lambda row: row.rank):
        if rank:
            rows = list(group)
            points = ngettext("{n} point", "{n} points", rows[0].total or 0)
            ranks.append(calls.call(rank, points, [_mention(together, row) for row in rows]))
    head = heading(together)
    out = calls.disqualified(
        [together.labels[r.latest.player] for r in together.rows if r.disqualified]
    )
    head = replace(head, notices=(*head.notices, *out))
    return Proclamation(head, tuple(ranks), calls.team_calls(together.awards), _("Teams"))


def title(together: Together) -> str:
    last = together.lists[-1]
    if together.official:
        return _("Result of the games together")
    return _(
        "The games together, after {turn} of game {n}",
        turn=phrases.turn_name(last.record.match, last.standings.after),
        n=len(together.lists),
    )


def heading(together: Together) -> Heading:
    stamps = filter(None, map(standings.stamp_of, reversed(together.lists)))
    rule = _("The points of the games are added. A game not played adds nothing.")
    return Heading(
        title(together),
        phrases.match_caption(together.lists[0].record.match),
        stamp=next(stamps, ""),
        notices=(*_notices(together), rule),
        footer=" ".join(_sources(together)),
    )


def _notices(together: Together) -> Iterator[str]:
    for n, listing in enumerate(together.lists, 1):
        for notice in standings.reservations(listing, is_part=True):
            yield f"{_game(n)}: {notice}"


def _sources(together: Together) -> Iterator[str]:
    for n, listing in enumerate(together.lists, 1):
        if listing.announcement:
            number = listing.announcement.number
            yield _("Game {n} counts as announced (list {number}).", n=n, number=number)
        elif n < len(together.lists):
            yield _("Game {n} is not closed, and counts as it stands now.", n=n)
        else:
            yield _("Preview: this list has not been announced.")


def _mention(together: Together, row: DayRow) -> Mention:
    latest = row.latest
    details = (
        latest.club,
        calls.first_in(latest.category, row.category_rank, together.awards),
        _missed(row),
        _("score still to be checked") if any(game.is_in_doubt for game in row.played) else "",
    )
    prize = calls.prize_of(latest.player, together.awards)
    return Mention(together.labels[latest.player], " · ".join(filter(None, details)), prize)


def _missed(row: DayRow) -> str:
    return ", ".join(
        _("disqualified in game {n}", n=n) if game else _("did not play game {n}", n=n)
        for n, game in enumerate(row.games, 1)
        if game is None or game.disqualified
    )


def _game(n: int) -> str:
    return _("Game {n}", n=n)
