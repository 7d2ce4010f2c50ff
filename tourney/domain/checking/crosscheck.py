"""The cross-check of a whole match: every verdict, and the queue of what is still open."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tourney.domain.checking.hints import Hint, hint_for
from tourney.domain.checking.running_totals import inherited_totals, verdicts_from_running_totals
from tourney.domain.checking.slips import FALLBACKS_ALLOWED, disagreement, slip_scores
from tourney.domain.checking.tops import best_in_hall, is_above_top, sum_of_tops, turns_above_top
from tourney.domain.checking.verdicts import OpenTotal, State, Verdict, total_so_far, verdict_on
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Source
from tourney.domain.record.standings import ProblemKind

_NO_BASES = dict.fromkeys(Source, 0)


def verdicts_of(record: MatchRecord, player: str) -> list[Verdict]:
    """Return one verdict for each block of the match, in order."""
    if not record.match.running_totals:
        return [verdict_on(record, player, block, _NO_BASES) for block in record.match.blocks]
    return verdicts_from_running_totals(record, player)


@dataclass(frozen=True)
class Problem:
    """An item in the queue: something about a player's block that is still open."""

    verdict: Verdict
    kind: ProblemKind
    turns: tuple[int, ...] = ()  # These say where to look, as far as turns were typed.
    hint: Hint | None = None
    swapped_with: str | None = None  # This player has the same two figures the other way round.
    proposed: int | None = None  # This is the score without the fallbacks that were too many.
    top: int | None = None  # This is the sum of the tops of the turns played.
    total: int | None = None  # This is set if the total so far is above the match's maximum.
    slips: tuple[int, ...] = ()  # These are the scores of the slips for `turns`.

    @property
    def is_dispute(self) -> bool:
        """Whether it needs someone's judgement, rather than a paper that is still to come."""
        return self.kind not in (ProblemKind.MISSING, ProblemKind.SINGLE)


class CrossCheck:
    """The verdicts on all blocks of all entrants, and the problems that follow from them."""

    def __init__(self, record: MatchRecord) -> None:
        self.record = record
        self.verdicts = {player.id: verdicts_of(record, player.id) for player in record.entrants}
        self._needed = {p: own for p, own in self.verdicts.items() if record.needs_scores(p)}

    def counts(self, after: int) -> dict[State, int]:
        """Count the verdicts in each state, over the blocks up to this turn."""
        counted = Counter(
            verdict.state for verdict in self._all_verdicts() if verdict.block.last <= after
        )
        return {state: counted[state] for state in State}

    def problems(self, after: int) -> list[Problem]:
        """Return all that is open up to this turn, in order of block and then of cell or table."""
        return [problem for problem in self._problems if problem.verdict.block.last <= after]

    def disputes(self) -> list[Problem]:
        """Return the problems of the whole match that need someone's judgement."""
        return [problem for problem in self._problems if problem.is_dispute]

    def open_totals(self, after: int) -> list[OpenTotal]:
        """Return the running totals after this turn that the papers leave open, one per player.

        They keep no list provisional. A player with a dispute is left out, because settling it may
        answer the question.
        """
        record = self.record
        if not record.match.running_totals:
            return []
        blocks = record.match.block_ending(after).number
        questions = {
            player: question
            for player, verdicts in self._needed.items()
            if (question := verdicts[blocks - 1].open_total)
        }
        questions |= {q.player: q for q in inherited_totals(record, self.verdicts, after)}
        disputed = {p.verdict.player for p in self.problems(after) if p.is_dispute}
        asked = self._needed.keys() - disputed
        return [q for player, q in questions.items() if player in asked]

    def unconfirmed(self, after: int) -> set[str]:
        """Return the players whose total after this turn is in question.

        The papers leave it open, or have set a ruling aside. Neither makes a list provisional.
        """
        lapsed = (
            verdict.player for verdict in self.lapsed_rulings() if verdict.block.last <= after
        )
        return {*lapsed, *(question.player for question in self.open_totals(after))}

    def unreached_tops(self, after: int) -> list[tuple[int, int, int]]:
        """Return the turn, the top and the hall's best for each given top that nobody scored."""
        return [
            (turn, top, self._best_in_hall[turn])
            for turn, top in self.record.given_tops.items()
            if turn <= after and self._best_in_hall.get(turn, top) < top
        ]

    def lapsed_rulings(self) -> list[Verdict]:
        """Return the verdicts whose ruling has lapsed, and whose score now differs from it."""
        return [
            verdict
            for verdict in (self._all_verdicts() if self.record.rulings else ())
            if (ruling := self.record.last_ruling(verdict.player, verdict.block.number))
            and verdict.played
            and verdict.score not in (ruling.score, None)
        ]

    def top_after(self, turn: int) -> int | None:
        """Return the highest possible total after this turn, if it is known."""
        if turn == self.record.match.turns and self.record.maximum:
            return self.record.maximum
        return sum_of_tops(self.tops, range(1, turn + 1))

    @cached_property
    def tops(self) -> dict[int, int]:
        """The known top of each turn: the leader's, or else the best in the hall."""
        return self._best_in_hall | self.record.given_tops

    @cached_property
    def _best_in_hall(self) -> dict[int, int]:
        has_turns = any(reading.written_score.turns for reading in self.record.readings)
        return best_in_hall(self._all_verdicts()) if has_turns else {}

    def _all_verdicts(self) -> Iterator[Verdict]:
        return (verdict for verdicts in self._needed.values() for verdict in verdicts)

    @cached_property
    def _problems(self) -> list[Problem]:
        problems = [
            problem
            for verdicts in self._needed.values()
            for index, verdict in enumerate(verdicts)
            if verdict.played and not verdict.ruling
            for problem in self._problems_of(verdict, verdicts[:index])
        ]
        problems += self._slip_problems()
        problems += self._above_maximum(problems)

        def queue_order(problem: Problem) -> tuple[int, int]:
            block = problem.verdict.block
            return block.number, self.record.cell_or_table(problem.verdict.player, block) or 0

        return sorted(problems, key=queue_order)

    def _problems_of(self, verdict: Verdict, earlier: Sequence[Verdict]) -> Iterator[Problem]:
        state = verdict.state
        if state is State.MISSING:
            yield Problem(verdict, ProblemKind.MISSING)
        elif state is State.SINGLE and not self.record.match.single_entry:
            yield Problem(verdict, ProblemKind.SINGLE)
        elif state is State.CONFLICT:
            other = self._swapped_with(verdict)
            running = () if self.record.schedule.rounds else earlier
            hint = hint_for(verdict, running, mirrored=other is not None)
            yield Problem(verdict, ProblemKind.CONFLICT, (*verdict.differing_turns,), hint, other)

        if verdict.fallbacks:
            left = max(0, FALLBACKS_ALLOWED - sum(before.fallbacks for before in earlier))
            if verdict.fallbacks > left:
                yield _too_many_fallbacks(verdict, left)
        if self.record.given_tops:
            yield from self._above_top(verdict)

    def _above_top(self, verdict: Verdict) -> Iterator[Problem]:
        # A paper whose score does not count is in the queue already, as a conflict.
        papers = [
            paper for paper in verdict.papers.values() if paper.score in (verdict.score, None)
        ]
        tops = self.record.given_tops
        if any(is_above_top(paper, verdict.played, tops) for paper in papers):
            turns = {turn for paper in papers for turn in turns_above_top(paper, tops)}
            top = sum_of_tops(tops, verdict.played)
            yield Problem(verdict, ProblemKind.ABOVE_TOP, tuple(sorted(turns)), top=top)

    def _above_maximum(self, known: Sequence[Problem]) -> list[Problem]:
        """Return a problem for each total above the maximum, at its last block without a ruling."""
        if not (maximum := self.record.maximum):
            return []
        named = {p.verdict.player for p in known if p.kind is ProblemKind.ABOVE_TOP}
        return [
            Problem(unruled[-1], ProblemKind.ABOVE_TOP, top=maximum, total=total)
            for player, verdicts in self._needed.items()
            if player not in named
            and (total := total_so_far(verdicts)) > maximum
            and (unruled := [v for v in verdicts if v.score and not v.ruling])
        ]

    def _slip_problems(self) -> Iterator[Problem]:
        """Yield a problem for each block whose slips contradict its score.

        A ruling settles the slips that were there. A slip that is typed later reopens the question.
        """
        record = self.record
        last_typed = {slip.key: index for index, slip in enumerate(record.slips)}
        for player, slips in record.slips_by_player.items():
            scores = slip_scores(slips)
            for verdict in self._needed.get(player, ()):
                seen = verdict.ruling.slips_seen if verdict.ruling else 0
                has_new_slip = any(
                    last_typed[slips[n].key] >= seen for n in verdict.played if n in slips
                )
                if has_new_slip and (differing := disagreement(verdict, scores)):
                    yield Problem(
                        verdict, ProblemKind.SLIPS, (*differing,), slips=(*differing.values(),)
                    )

    def _swapped_with(self, verdict: Verdict) -> str | None:
        """Return who has this player's two figures the other way round, a cell-mate if possible."""
        sheet, strip, block = verdict.sheet.figure, verdict.strip.figure, verdict.block
        if sheet is None or strip is None or sheet == strip:
            return None
        cell = self.record.cell_or_table(verdict.player, block)
        others = self._by_figures.get((block.number, strip, sheet), [])
        return min(others, key=lambda p: self.record.cell_or_table(p, block) != cell, default=None)

    @cached_property
    def _by_figures(self) -> dict[tuple[int, int | None, int | None], list[str]]:
        """The players by block number, figure on the sheet and figure on the strip."""
        players = defaultdict(list)
        for verdict in self._all_verdicts():
            figures = (verdict.block.number, verdict.sheet.figure, verdict.strip.figure)
            players[figures].append(verdict.player)
        return players


def _too_many_fallbacks(verdict: Verdict, left: int) -> Problem:
    """Return the problem of a block with more fallbacks than the player had left.

    It proposes 0 for the turns that had no fallback left, if a paper shows which they are.
    """
    for paper in verdict.papers.values():
        spent = [turn for turn, figure in paper.turns.items() if figure.stars and figure.points]
        if len(spent) == verdict.fallbacks and paper.score is not None and paper.adds_up:
            struck = tuple(spent[left:])
            proposed = paper.score - sum(paper.turns[turn].points for turn in struck)
            return Problem(verdict, ProblemKind.FALLBACKS, struck, proposed=proposed)
    return Problem(verdict, ProblemKind.FALLBACKS)
