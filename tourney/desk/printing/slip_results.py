"""What the leader's desk says about one slip: the score that counts, and how it came about."""

from collections.abc import Sequence
from typing import NamedTuple

from tourney.desk.printing.malino import explanation
from tourney.desk.referee.slips import score_of
from tourney.domain.record.board import Slip
from tourney.domain.record.outline import MatchOutline
from tourney.games.common.crossword import Board
from tourney.games.malino.scoring import Judgement
from tourney.language import _


class SlipOutcome(NamedTuple):
    """One note about a slip. `kind` is "done", "warning" or "refusal"."""

    kind: str
    text: str
    details: Sequence[str]


def results_of(
    record: MatchOutline, slip: Slip, judgements: Sequence[Judgement], board: Board
) -> list[SlipOutcome]:
    """Return a note for each word that was judged. The last one has the score that counts."""
    results = [_computed(judged, board) for judged in judgements]
    score, computed = score_of(record, slip), judgements[-1].score if judgements else 0
    if score != computed:
        word = slip.counting or _("no word")
        results[-1:] = [
            SlipOutcome(
                "warning" if score else "refusal", f"{word}: {score}", [_why(slip, score, computed)]
            )
        ]
    if slip.player and results:
        results[-1] = results[-1]._replace(
            text=f"{results[-1].text} · {record.labels[slip.player]}"
        )
    return results


def _computed(judged: Judgement, board: Board) -> SlipOutcome:
    if judged.faults:
        return SlipOutcome("refusal", f"{judged.move}: 0", judged.faults)
    total, *parts = explanation(judged, board)
    return SlipOutcome("done", f"{judged.move}: {total}", parts)


def _why(slip: Slip, score: int, computed: int) -> str:
    """Say why a slip counts for something other than what its word scores now."""
    if slip.reason:
        return _("The leader gave this score: {reason}", reason=slip.reason)
    if score != slip.score:
        return _("This player has already fallen back on a reserve word three times.")
    return _("It was judged by other words or rules. Now it would score {score}.", score=computed)
