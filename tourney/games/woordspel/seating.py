"""Seating the next round of a Woordspel tournament, from the rounds that were played."""

from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.players.pairs import pair
from tourney.domain.record.lineup import DrawInputs
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.standings import ProblemKind
from tourney.domain.seeded_random import SeededRandom
from tourney.games.table_game import RoundSeating
from tourney.games.woordspel import pairing
from tourney.games.woordspel.wins import balances
from tourney.language import _
from tourney.refusal import Refusal


def next_swiss(record: MatchRecord, inputs: DrawInputs) -> RoundSeating:
    """Pair players with equal wins. Every earlier game needs a score that is not in dispute."""
    check, earlier = CrossCheck(record), list(record.schedule.rounds.values())
    for problem in check.problems(len(earlier)):
        if problem.kind is not ProblemKind.SINGLE:
            n = problem.verdict.block.number
            raise Refusal(_("Swiss pairing goes by the results. Settle round {n} first.", n=n))
    so_far = balances(check, len(earlier))
    present = {player: so_far[player] for player in inputs.players}
    return RoundSeating(*pairing.swiss(present, earlier, SeededRandom(inputs.seed)))


def next_round_robin(record: MatchRecord, inputs: DrawInputs) -> RoundSeating:
    """Pair the next round of a round robin. Its first round sets the number of rounds."""
    present, earlier = inputs.players, list(record.schedule.rounds.values())
    if earlier:
        circle = pairing.circle_of(earlier[0])
    else:
        circle = pairing.first_circle(present, SeededRandom(inputs.seed))
    tables, byes = pairing.round_robin(circle, len(earlier) + 1, present)
    met = pairing.meetings(earlier) if len(earlier) < len(circle) - 1 else set()
    has_rematch = any(pair(*table) in met for table in tables)
    if has_rematch or not (tables and set(circle).issuperset(present)):
        raise Refusal(
            _("The round robin no longer fits these players. Choose Swiss pairing under Match.")
        )
    return RoundSeating(tables, byes, rounds=None if earlier else len(circle) - 1)
