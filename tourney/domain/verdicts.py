"""Sheet against strip: the state and the score of each block of one player."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from tourney.domain.match import Block
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Figure, Jotting, Ruling, Source


class State(StrEnum):
    MISSING = "missing"
    SINGLE = "single"
    AGREED = "agreed"
    CONFLICT = "conflict"
    RULED = "ruled"


@dataclass(frozen=True, slots=True)
class Account:
    """One paper's story of a block, limited to the turns that the player played."""

    score: int | None
    turns: dict[int, Figure]
    has_all_turns: bool
    adds_up: bool
    fallbacks: int

    @property
    def sum_of_turns(self) -> int:
        return sum(figure.points for figure in self.turns.values())


@dataclass(frozen=True)
class Verdict:
    player: str
    block: Block
    played: range
    sheet: Account
    strip: Account
    ruling: Ruling | None
    refereed: int | None = None  # of a game that was played out on screen

    @property
    def accounts(self) -> dict[Source, Account]:
        return {Source.SHEET: self.sheet, Source.STRIP: self.strip}

    @property
    def differing_turns(self) -> list[int]:
        sheet, strip = self.sheet.turns, self.strip.turns
        return [
            turn for turn in sheet if turn in strip and sheet[turn].points != strip[turn].points
        ]

    @cached_property
    def state(self) -> State:
        if not self.played:
            return State.AGREED
        if self.ruling:
            return State.RULED
        scores = [paper.score for paper in (self.sheet, self.strip) if paper.score is not None]
        if self.refereed is not None:
            return State.AGREED if {self.refereed}.issuperset(scores) else State.CONFLICT
        if not scores:
            return State.MISSING
        sound = self.sheet.adds_up and self.strip.adds_up
        if scores[0] != scores[-1] or self.differing_turns or not sound:
            return State.CONFLICT
        return State.AGREED if len(scores) == 2 else State.SINGLE

    @cached_property
    def score(self) -> int | None:
        """What counts in the standings. In a conflict that is the referee's, else the sheet's."""
        if not self.played:
            return 0
        if self.ruling:
            return self.ruling.score
        if self.refereed is not None:
            return self.refereed
        return self.strip.score if self.sheet.score is None else self.sheet.score

    @property
    def fallbacks(self) -> int:
        # A star is forgotten more easily than made up.
        return max(self.sheet.fallbacks, self.strip.fallbacks)


def verdicts_of(record: MatchRecord, player: str) -> list[Verdict]:
    """One verdict for each block of the match, in order."""
    verdicts: list[Verdict] = []
    carried: dict[Source, int | None] = dict.fromkeys(Source, 0)
    for block in record.match.blocks:
        played = record.played(player, block)
        jottings = {
            source: record.jotting(player, block.number, source) if played else Jotting()
            for source in Source
        }
        if verdicts and record.match.running_totals:
            carried = _reconciled(carried, jottings, verdicts[-1])
        sheet, strip = (_account(jottings[s], block, played, carried[s]) for s in Source)
        ruling = record.ruling(player, block.number)
        refereed = record.schedule.refereed.get((player, block.number))
        verdict = Verdict(player, block, played, sheet, strip, ruling, refereed)
        verdicts.append(verdict)
        if record.match.running_totals:
            carried = _carry(carried, jottings, verdict)
    return verdicts


def _account(jotting: Jotting, block: Block, played: range, carried: int | None) -> Account:
    """`carried` is the part of the written figure that belongs to earlier blocks."""
    typed = zip(block.turns, jotting.turns, strict=False)
    turns = {turn: figure for turn, figure in typed if figure and turn in played}
    added = sum(figure.points for figure in turns.values())
    has_all_turns = len(turns) == len(played)
    # After 0* both words failed, and that spends no fallback.
    fallbacks = sum(figure.stars for figure in turns.values() if figure.points)
    if jotting.subtotal:
        fallbacks = max(fallbacks, jotting.subtotal.stars)
    if jotting.subtotal is None or carried is None:
        return Account(added if has_all_turns else None, turns, has_all_turns, True, fallbacks)
    score = jotting.subtotal.points - carried
    adds_up = added == score if has_all_turns else added <= score or not (turns or carried)
    return Account(score, turns, has_all_turns, adds_up, fallbacks)


def _reconciled(
    carried: dict[Source, int | None], jottings: dict[Source, Jotting], before: Verdict
) -> dict[Source, int | None]:
    """Papers that differed and now agree were mended at the table, to the one that counts."""
    sheet, strip = (jottings[source].subtotal for source in Source)
    if sheet and strip and sheet.points == strip.points:
        for source, account in before.accounts.items():
            if account.score is not None and account.score == before.score:
                return dict.fromkeys(Source, carried[source])
    return carried


def _carry(
    carried: dict[Source, int | None], jottings: dict[Source, Jotting], verdict: Verdict
) -> dict[Source, int | None]:
    """Each paper's running total after a block.

    A paper is held against its own earlier total, so that one slip in addition is one conflict
    and a ruling does not leak into the next block. Only a gap is filled from elsewhere.
    """

    def plus(before: int | None, score: int | None) -> int | None:
        return None if before is None or score is None else before + score

    own = {}
    for source, account in verdict.accounts.items():
        written = jottings[source].subtotal
        own[source] = written.points if written else plus(carried[source], account.score)
    known = [total for total in own.values() if total is not None]
    return {
        source: next(iter(known), plus(carried[source], verdict.score)) if total is None else total
        for source, total in own.items()
    }
