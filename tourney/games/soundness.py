"""Whether a record that was made elsewhere holds together."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from math import inf

from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.players.player import LONGEST_NUMBER, MOST_PLAYERS
from tourney.domain.ranking.arithmetic import percent
from tourney.domain.ranking.match_ranking import standings_after
from tourney.domain.record.announcements import CURRENT_RULES, FIRST_RULES, Announcement
from tourney.domain.record.lineup import Change
from tourney.domain.record.match_record import JOURNALS, MatchRecord
from tourney.domain.record.standings import Standings
from tourney.domain.text import is_id
from tourney.games.registry import game_of
from tourney.language import _
from tourney.refusal import Refusal

_MOST_CHAIRS = 99  # Before chairs were columns, each newcomer to a cell got the next number.


def faults_in(record: MatchRecord) -> list[str]:
    """Each fault names its place as a path into the match file."""
    if len(record.players) > MOST_PLAYERS:
        return [_("The list has more than {limit} players.", limit=MOST_PLAYERS)]
    paths = [path for path, sound in _checks(record) if not sound]
    if not paths and record.official and not _follows_from_the_scores(record.official, record):
        paths.append(f"announcements[{record.official.number - 1}]")
    return [
        _("{place} does not fit the rest of the match.", place="$.record." + path) for path in paths
    ]


def _follows_from_the_scores(result: Announcement, record: MatchRecord) -> bool:
    """Whether every figure on the result is the one that the scores give."""

    def figures(standings: Standings) -> tuple[object, ...]:
        # A club is only a name, and two clubs may have been made one since.
        rows = {replace(row, club="") for row in standings.rows}
        return replace(standings, rows=()), rows

    derived = standings_after(
        CrossCheck(record), record.match.blocks[-1], game_of(record.match).ranking
    )
    return figures(result.standings) == figures(derived)


def _checks(record: MatchRecord) -> Iterator[tuple[str, bool]]:
    match, players, game = record.match, record.by_id, game_of(record.match)
    blocks = {block.number: block for block in match.blocks}
    yield "match", is_id(match.id) and 0 < match.revision < 10**9
    yield "match.season", game.counts_in_seasons or not match.season
    numbered = {player.number: player for player in record.players}
    for at, p in enumerate(record.players):
        unique = players[p.id] is p and numbered[p.number] is p
        well_formed = is_id(p.id) and 0 < len(p.number) <= LONGEST_NUMBER
        yield f"players[{at}]", unique and well_formed
    for at, change in enumerate(record.changes):
        yield f"changes[{at}]", _is_sound_change(change, record)
    for at, reading in enumerate(record.readings):
        block = blocks.get(reading.block)
        fits = block is not None and len(reading.written_score.turns) in (0, len(block.turns))
        figures = filter(None, (reading.written_score.subtotal, *reading.written_score.turns))
        fits = fits and (game.allows_negative_scores or all(it.points >= 0 for it in figures))
        yield f"readings[{at}]", fits and reading.player in players
    for at, ruling in enumerate(record.rulings):
        seen = 0 <= ruling.readings_seen <= len(record.readings_of(ruling.player, ruling.block))
        fits = ruling.block in blocks and (game.allows_negative_scores or ruling.score >= 0)
        yield f"rulings[{at}]", seen and fits and ruling.player in players
    for at, announcement in enumerate(record.announcements):
        sound = announcement.number == at + 1 and _is_sound_list(announcement, record)
        yield f"announcements[{at}]", sound
    yield "board", _is_sound_board(record)
    for at, slip in enumerate(record.slips):
        yield f"slips[{at}]", is_id(slip.key) and (not slip.player or slip.player in players)
    yield from game.checks(record)
    officials = [a.number for a in record.announcements if a.official]
    reopened = [reopening.announcement for reopening in record.reopenings]
    yield "reopenings", reopened in (officials, officials[:-1])
    for journal in JOURNALS:
        for at, entry in enumerate(getattr(record, journal)):
            moment = entry.stamp.at
            # Any time will do, since a clock can be wrong, as long as it can be shown.
            yield f"{journal}[{at}].stamp", moment.tzinfo is not None and 1 < moment.year < 9999


def _is_sound_board(record: MatchRecord) -> bool:
    try:
        game = record.board_game
    except Refusal:
        return False
    return len(game.opening) == 2 or not (game.opening or game.turns)


def _is_sound_change(change: Change, record: MatchRecord) -> bool:
    named = {*change.subjects, *change.removed, *(place.player for place in change.placed)}
    return named <= record.by_id.keys() and all(
        1 <= place.first_turn <= (place.first_turn if place.last_turn is None else place.last_turn)
        and all(1 <= seat.cell <= MOST_PLAYERS for seat in place.seats)
        and all(1 <= seat.chair <= _MOST_CHAIRS for seat in place.seats)
        for place in change.placed
    )


def _is_sound_list(announcement: Announcement, record: MatchRecord) -> bool:
    standings = announcement.standings
    ends = [block.last for block in record.match.blocks]
    complete = bool(standings.rows) and all(row.rank for row in standings.rows)
    once_each = len({row.player for row in standings.rows}) == len(standings.rows)
    whole = standings.after in ends and once_each and (complete or not announcement.official)
    is_in_order = all(a <= b for a, b in pairwise(row.rank or inf for row in standings.rows))
    lead = max((row.total or 0 for row in standings.rows), default=0)
    known_rules = FIRST_RULES <= announcement.rules <= CURRENT_RULES
    return (
        whole
        and is_in_order
        and known_rules
        and all(
            row.player in record.by_id
            and all(0 <= n < 10**9 for n in filter(None, (row.rank, standings.sum_of_tops)))
            and all(
                abs(n) < 10**9 for n in filter(None, (row.total, row.half_wins, row.difference))
            )
            and len(row.blocks) == ends.index(standings.after) + 1
            and (row.rank is None) == (row.total is None)
            and all(map(Decimal.is_finite, filter(None, (row.percent, row.percent_of_winner))))
            and row.total in (None, sum(filter(None, row.blocks)))
            and row.percent == percent(row.total, standings.sum_of_tops)
            and row.percent_of_winner in (None, percent(row.total, lead))
            for row in standings.rows
        )
    )
