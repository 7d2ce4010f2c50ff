"""Saving what a clerk typed from one stub."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.desk.scoring.stubs import OpenStub, load_cell, stub_of
from tourney.domain.checking.doubts import doubts_about
from tourney.domain.record.match import Block
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Figure, Reading, WrittenScore
from tourney.language import _
from tourney.refusal import NeedsInput, Refusal
from tourney.store import journals


@dataclass(frozen=True)
class Typed:
    """A line of the form. Turns that the form did not show are left as they were."""

    chair: int
    revision: int
    subtotal: Figure | None
    turns: Mapping[int, Figure | None]
    declared_missing: bool = False
    looks_like_a_code: bool = False

    def over(self, written_score: WrittenScore, block: Block) -> WrittenScore:
        turns = dict(zip(block.turns, written_score.turns, strict=False)) | dict(self.turns)
        return WrittenScore.of(self.subtotal, tuple(turns.get(turn) for turn in block.turns))


@dataclass(frozen=True)
class Saved:
    """`revisions` has each line that now stands as it was typed, for a correction to build on."""

    receipt: Receipt
    readings: int
    revisions: dict[str, int]


class DoubtfulEntry(NeedsInput):
    """Not saved until the clerk accepts the warnings. `player` has the first of them."""

    def __init__(self, details: list[str], player: str) -> None:
        super().__init__(_("Not saved yet. Is this what the paper says?"), details)
        self.player = player


class Clash(Refusal):
    """Someone else saved other figures first. With `revisions`, these would replace them."""

    def __init__(self, details: list[str], revisions: dict[str, int]) -> None:
        super().__init__(_("Not saved: someone else saved other figures first."), details)
        self.revisions = revisions


def save_stub(
    desk: Desk, slug: str, code: str, typed: Mapping[str, Typed], accept_doubts: bool = False
) -> Saved:
    """Store what was typed for each player. It returns once that is on disk."""
    with desk.writing() as tx:
        record, stub = load_cell(tx, slug, code)
        paper = stub_of(record, stub)
        chairs = {line.player: line.chair for line in paper.asked}
        if {player: mine.chair for player, mine in typed.items()} != chairs:
            raise lineup_changed()
        news = _news(record, paper, typed)
        origins = {player: record.lineup.stub_position(player, paper.block) for player in news}
        readings = [
            Reading(
                player, stub.block, stub.source, written_score, tx.stamp, origin=origins[player]
            )
            for player, written_score in news.items()
        ]
        doubts = [*_slips(paper, typed), *doubts_about(readings, record)]
        if doubts and not accept_doubts:
            details = [f"{record.labels[player]}: {doubt}" for player, doubt in doubts]
            raise DoubtfulEntry(details, player=doubts[0][0])
        journals.append(tx.db, record.match, readings)
    revisions = {
        line.player: line.revision + (line.player in news)
        for line in paper.asked
        if line.player in news
        or typed[line.player].over(line.written_score, paper.block) == line.written_score
    }
    return Saved(_receipt(record, paper, news), len(readings), revisions)


def lineup_changed() -> Refusal:
    return Refusal(_("Not saved: this cell has changed. Reload the page; your typing is kept."))


def _receipt(record: MatchRecord, paper: OpenStub, news: Mapping[str, WrittenScore]) -> Receipt:
    """Typing a paper again as it was does not lift a ruling, which the clerk may have expected."""
    rulings = [
        _(
            "The ruling for {player} stands: {score}. It can be withdrawn under Cross-check.",
            player=line.label,
            score=ruling.score,
        )
        for line in paper.asked
        if line.player not in news and (ruling := record.ruling(line.player, paper.block.number))
    ]
    return Receipt(_("Saved: {stub}.", stub=paper.title), warnings=rulings)


def _news(
    record: MatchRecord, paper: OpenStub, typed: Mapping[str, Typed]
) -> dict[str, WrittenScore]:
    """What this form changes. A line that it left alone yields to what was saved meanwhile."""
    news, clashes, revisions = {}, [], {}
    for line in paper.asked:
        mine = typed[line.player]
        history = record.revisions(line.player, paper.stub.block, paper.stub.source)
        loaded = history[mine.revision] if mine.revision < len(history) else WrittenScore()
        written_score = mine.over(line.written_score, paper.block)
        if written_score == line.written_score or mine.over(loaded, paper.block) == loaded:
            continue
        # A save whose answer was lost is sent again. It went in, whatever came after it.
        if mine.over(loaded, paper.block) in history[mine.revision + 1 : mine.revision + 2]:
            continue
        news[line.player] = written_score
        if mine.revision != line.revision:
            revisions[line.player] = line.revision
            clashes.append(
                _(
                    "{player}: saved there {theirs}, typed here {ours}.",
                    player=line.label,
                    theirs=line.written_score,
                    ours=written_score,
                )
            )
    if clashes:
        raise Clash(clashes, revisions)
    return news


def _slips(paper: OpenStub, typed: Mapping[str, Typed]) -> Iterator[tuple[str, str]]:
    """An Enter too many leaves a field empty; one too few puts the next stub's code in it."""
    for line in paper.asked:
        mine = typed[line.player]
        has_all_turns = mine.turns and all(mine.turns.values())
        if mine.looks_like_a_code:
            yield line.player, _("this looks like the code of a stub.")
        elif not (mine.subtotal or mine.declared_missing or has_all_turns):
            yield line.player, _("no score.")
