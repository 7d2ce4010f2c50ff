"""Reading block scores out of running totals.

Once a paper has strayed from the total that counts, the table may carry the error on or mend it.
The next figure then has two readings. Tourney picks one so that the day can go on, and asks about
it unless the other paper or the turns settle it.
"""

from dataclasses import dataclass, field, replace

from tourney.domain.record import MatchRecord
from tourney.domain.scores import Source
from tourney.domain.verdicts import OpenTotal, State, Verdict, verdict_on


def verdicts_from_running_totals(record: MatchRecord, player: str) -> list[Verdict]:
    """Return one verdict for each block, each with the question that its total leaves open."""
    verdicts, ledger = [], _Ledger()
    for block in record.match.blocks:
        verdict = verdict_on(record, player, block, ledger.last)
        if verdict.played:
            if (bases := ledger.bases_for(verdict)) != ledger.last:
                verdict = verdict_on(record, player, block, bases)
            ledger = ledger.after(verdict)
        verdicts.append(replace(verdict, open_total=ledger.question))
    return verdicts


@dataclass(frozen=True)
class _Ledger:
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
            for source, paper in verdict.accounts.items()
        }

    def after(self, verdict: Verdict) -> "_Ledger":
        total, papers = _plus(self.total, verdict.score), verdict.accounts
        last = {source: self._shown(source, verdict, total) for source in Source}
        showing = frozenset(s for s in Source if total is not None and papers[s].written == total)
        question = self.question or self._question_about(verdict)
        is_confirmed = self.trusted and not verdict.ruling
        if len(showing) == len(Source) and (is_confirmed or question is None):
            return _Ledger(total, last)
        # A paper that was not typed may be off too, but only a ruling gives reason to think so.
        unseen = {s for s in Source if papers[s].written is None and not verdict.ruling}
        return _Ledger(total, last, self.trusted & (showing | unseen), question)

    def _shown(self, source: Source, verdict: Verdict, total: int | None) -> int | None:
        """A paper without a running total is taken to go on from its turns, or from the total."""
        own = verdict.accounts[source]
        others = (paper.written for paper in verdict.accounts.values())
        options = (own.written, _plus(self.last[source], own.score), total, *others)
        return next((figure for figure in options if figure is not None), None)

    def _question_about(self, verdict: Verdict) -> OpenTotal | None:
        if self.total is None or verdict.score is None or _sum_of_turns(verdict) is not None:
            return None
        written = {s: p.written for s, p in verdict.accounts.items() if p.written is not None}
        is_certain = written.keys() <= self.trusted or (self.trusted and _papers_agree(verdict))
        if is_certain or verdict.state in (State.RULED, State.CONFLICT):
            return None
        readings = {
            figure - base
            for source, figure in written.items()
            for base in (self.total, self.last[source])
            if base is not None and figure >= base
        }
        others = tuple(sorted(readings - {verdict.score}))
        return OpenTotal(verdict.player, verdict.block, self.total, verdict.score, others)


def _papers_agree(verdict: Verdict) -> bool:
    return verdict.sheet.written is not None and verdict.sheet.written == verdict.strip.written


def _sum_of_turns(verdict: Verdict) -> int | None:
    """The block's score by a paper that was typed turn by turn, which no running total affects."""
    return next((p.sum_of_turns for p in verdict.accounts.values() if p.has_all_turns), None)


def _plus(before: int | None, score: int | None) -> int | None:
    return None if before is None or score is None else before + score
