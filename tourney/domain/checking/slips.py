"""Slips as a third witness beside sheet and strip."""

from collections.abc import Mapping

from tourney.domain.checking.verdicts import Verdict
from tourney.domain.record.board import Slip

FALLBACKS_ALLOWED = 3


def slip_scores(slips: Mapping[int, Slip]) -> dict[int, int]:
    """One player's, by turn. From the fourth on, a fallback scores 0 unless the leader says not."""
    scores, spent = {}, 0
    for turn, slip in sorted(slips.items()):
        spent += slip.fell_back
        is_too_many = slip.fell_back and spent > FALLBACKS_ALLOWED and not slip.reason
        scores[turn] = 0 if is_too_many else slip.score
    return scores


def disagreement(verdict: Verdict, scores: Mapping[int, int]) -> dict[int, int] | None:
    """The slips that show the block's score to be wrong, as narrowly as the papers allow."""
    own = {turn: scores[turn] for turn in verdict.played if turn in scores}
    papers = [it for it in verdict.papers.values() if it.score == verdict.score]
    if differing := {
        turn: score
        for turn, score in own.items()
        if any(turn in it.turns and it.turns[turn].points != score for it in papers)
    }:
        return differing
    if not own or verdict.score is None:
        return None
    total, is_whole = sum(own.values()), len(own) == len(verdict.played)
    return own if total > verdict.score or (is_whole and total != verdict.score) else None
