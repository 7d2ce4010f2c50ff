"""Seating the next round of a Woordspel tournament, from the rounds that were played."""

from collections.abc import Sequence

from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.players.player import pair
from tourney.domain.record.lineup import DrawInputs
from tourney.domain.record.match import MOST_ROUNDS
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.standings import ProblemKind
from tourney.domain.seeded_random import SeededRandom
from tourney.games.table_game import RoundSeating
from tourney.games.woordspel import pairing
from tourney.games.woordspel.wins import balances
from tourney.language import _, enumeration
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


def next_round_robin(record: MatchRecord, inputs: DrawInputs, usual_rounds: int) -> RoundSeating:
    """Pair the next round of a round robin. Its first round sets the number of rounds."""
    present, earlier = inputs.players, list(record.schedule.rounds.values())
    if earlier:
        circle = _circle_now(record, present)
    else:
        circle = pairing.first_circle(present, SeededRandom(inputs.seed))
    if no_chair := lacking_a_chair(record, present):
        raise Refusal(no_chair)
    tables, byes = pairing.round_robin(circle, len(earlier) + 1, present)
    met = pairing.meetings(earlier) if len(earlier) < len(circle) - 1 else set()
    if not tables or any(pair(*table) in met for table in tables):
        raise Refusal(
            _("The round robin no longer fits these players. Choose Swiss pairing under Match.")
        )
    if earlier:
        return RoundSeating(tables, byes)
    asked = 0 if record.match.turns == usual_rounds else record.match.turns
    return RoundSeating(tables, byes, rounds=_whole_laps(len(circle) - 1, asked))


def lacking_a_chair(record: MatchRecord, present: Sequence[str]) -> str:
    """Say which of these players cannot join a round robin that has begun, or return ""."""
    circle = _circle_now(record, present) if record.schedule.rounds else present
    if names := [record.labels[player] for player in present if player not in circle]:
        return _(
            "The round robin has begun, and has no chair for {players}. Withdraw them under "
            "Check-in, or choose Swiss pairing under Match.",
            players=enumeration(names),
        )
    return ""


def _circle_now(record: MatchRecord, present: Sequence[str]) -> list[str]:
    """Return the circle with a latecomer in the bye's chair. One who has played there keeps it."""
    rounds = record.schedule.rounds
    seated = (player for drawn in rounds.values() for player in drawn.table_of if player in present)
    return pairing.with_latecomer(pairing.circle_of(rounds[1]), [*seated, *present])


def _whole_laps(lap: int, asked: int) -> int:
    """Return the most rounds up to `asked` in which all meet equally often, and at least once."""
    if lap > MOST_ROUNDS:
        raise Refusal(
            _(
                "A round robin has {limit} players at most. Choose Swiss pairing under Match.",
                limit=MOST_ROUNDS + 1,
            )
        )
    return max(1, asked // lap) * lap
