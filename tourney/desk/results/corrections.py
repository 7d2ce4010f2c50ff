"""Which correction of a result a file holds, so that it does not replace the one before."""

from tourney.desk.competitions.rankings import Ranking
from tourney.desk.results.day_standings import DayStandings
from tourney.desk.results.lists import StandingsList
from tourney.domain.record.outline import MatchOutline


def correction_of(source: MatchOutline | StandingsList | DayStandings | Ranking) -> int:
    """Return the number of the correction, or 0 if it is none.

    A reopened match has the number that it will get. A day counts those of all its games.
    """
    match source:
        case MatchOutline():
            return len(source.reopenings)
        case StandingsList():
            return len(source.earlier) if source.official else 0
        case DayStandings():
            return sum(map(correction_of, source.lists))
        case Ranking():
            closing = source.competition.closing
            return closing.correction if closing and source.is_frozen else 0
