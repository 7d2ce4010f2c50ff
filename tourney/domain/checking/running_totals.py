"""Reading block scores out of running totals.

Once a paper has strayed from the total that counts, the table may carry the error on or mend it.
The next figure then has two readings. Tourney picks one so that the day can go on, and asks about
it unless the other paper or the turns settle it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tourney.domain.checking.verdicts import OpenTotal, State, Verdict, verdict_on
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Source


def verdicts_from_running_totals(record: MatchRecord, player: str) -> list[Verdict]:
    """Return one verdict for each block, each with the question that its total leaves open."""
    verdicts, state = [], _RunningState()
    for block in record.match.blocks:
        verdict = verdict_on(record, player, block, state.last)
        if verdict.played:
            if (bases := state.bases_for(verdict)) != state.last:
                verdict = verdict_on(record, player, block, bases)
            state = state.after(verdict)
        verdicts.append(replace(verdict, open_total=state.question))
    return verdicts


@dataclass(frozen=True)
class _RunningState:
    """Where one player's papers stand between two blocks.

    `total` is what counts, and `last` is what each paper shows. A paper is `trusted` if it has
    shown the total that counts after every block since both papers last did.
    """

    total: int | None = 0
    last: dict[Source, int | None] = field(default_factory=lambda: dict.fromkeys(Source, 0))
    trusted: frozenset[Source] = frozenset(Source)
    question: OpenTotal | None = None

    def bases_for(self, verdict: Verdict) -> dict[Source, int | None]:
        """Choose for each paper whether it goes on from its own figure or from the mended total."""
        if self.total is None:
            return self.last
        added = _sum_of_turns(verdict)
        # Papers that differed and now agree have been mended.
        agree_again = _papers_agree(verdict) and len(set(self.last.values())) > 1
        return {
            source: self.total
            if (agree_again if added is None else paper.written == self.total + added)
            else self.last[source]
            for source, paper in verdict.papers.items()
        }

    def after(self, verdict: Verdict) -> "_RunningState":
        """Return the state after the block of this verdict."""
        total, papers = _plus(self.total, verdict.score), verdict.papers
        last = {source: self._shown(source, verdict, total) for source in Source}
        showing = frozenset(s for s in Source if total is not None and papers[s].written == total)
        question = self.question or self._question_about(verdict)
        is_confirmed = self.trusted and not verdict.ruling
        if len(showing) == len(Source) and (is_confirmed or question is None):
            return _RunningState(total, last)
        # A paper that was not typed may be off too, but only a ruling gives reason to think so.
        unseen = {s for s in Source if papers[s].written is None and not verdict.ruling}
        return _RunningState(total, last, self.trusted & (showing | unseen), question)

    def _shown(self, source: Source, verdict: Verdict, total: int | None) -> int | None:
        """Return the running total that a paper has after this block.

        A paper without one is taken to go on from its turns, else from the total that counts, else
        from the other paper.
        """
        this_paper = verdict.papers[source]
        others = (paper.written for paper in verdict.papers.values())
        options = (this_paper.written, _plus(self.last[source], this_paper.score), total, *others)
        return next((figure for figure in options if figure is not None), None)

    def _question_about(self, verdict: Verdict) -> OpenTotal | None:
        """Return a question if the papers do not settle this block's score."""
        if self.total is None or verdict.score is None or _sum_of_turns(verdict) is not None:
            return None
        written = {s: p.written for s, p in verdict.papers.items() if p.written is not None}
        is_certain = written.keys() <= self.trusted or (self.trusted and _papers_agree(verdict))
        if is_certain or verdict.state in (State.RULED, State.CONFLICT):
            return None
        possible_scores = {
            figure - base
            for source, figure in written.items()
            for base in (self.total, self.last[source])
            if base is not None and figure >= base
        }
        others = tuple(sorted(possible_scores - {verdict.score}))
        return OpenTotal(verdict.player, verdict.block, self.total, verdict.score, others)


def _papers_agree(verdict: Verdict) -> bool:
    return verdict.sheet.written is not None and verdict.sheet.written == verdict.strip.written


def _sum_of_turns(verdict: Verdict) -> int | None:
    """Return the block's score from a paper typed turn by turn, which no running total affects."""
    return next((p.sum_of_turns for p in verdict.papers.values() if p.has_all_turns), None)


def _plus(before: int | None, score: int | None) -> int | None:
    return None if before is None or score is None else before + score


def inherited_totals(
    record: MatchRecord, verdicts: Mapping[str, Sequence[Verdict]], after: int
) -> Iterator[OpenTotal]:
    """Yield a question for each newcomer whose first figure may include an earlier total.

    That is a figure that beats the whole hall per turn, and is at least the previous player's
    total. A cell that counts on like that does it on both papers, so they would agree.
    """
    for participation in record.lineup.participations.values():
        earlier = participation.first_turn > 1 and record.lineup.predecessor(participation)
        if not earlier:
            continue
        first = next(
            (verdict for verdict in verdicts[participation.player] if verdict.played), None
        )
        if first is None or first.block.last > after or first.ruling or first.score is None:
            continue
        index = first.block.number - 1
        inherited = sum(verdict.score or 0 for verdict in verdicts[earlier.player][: index + 1])
        hall = (
            theirs[index] for player, theirs in verdicts.items() if player != participation.player
        )
        if 0 < inherited <= first.score and all(_pace(first) > _pace(other) for other in hall):
            others = (first.score - inherited,)
            yield OpenTotal(
                participation.player, first.block, 0, first.score, others, earlier.player
            )


def _pace(verdict: Verdict) -> float:
    """Return the mean score of the turns played."""
    return (verdict.score or 0) / len(verdict.played) if verdict.played else 0
