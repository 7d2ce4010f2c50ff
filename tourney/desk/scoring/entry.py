"""Saving what a clerk typed from one stub."""

from collections.abc import Iterator, Mapping, Sequence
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
class TypedLine:
    """One player's line of the entry form, as the clerk typed it.

    `revision` is that of the line when the form was loaded.
    """

    chair: int
    revision: int
    subtotal: Figure | None
    turns: Mapping[int, Figure | None]
    declared_missing: bool = False
    looks_like_a_code: bool = False

    def applied_to(self, written_score: WrittenScore, block: Block) -> WrittenScore:
        """Return a stored score with this line typed over it.

        Turns that the form did not show are left as they were.
        """
        turns = dict(zip(block.turns, written_score.turns, strict=False)) | dict(self.turns)
        return WrittenScore.of(self.subtotal, tuple(turns.get(turn) for turn in block.turns))

    def change_to(self, history: Sequence[WrittenScore], block: Block) -> WrittenScore | None:
        """Return the new score that this line makes, or None if it changes nothing.

        A line that the clerk left alone keeps whatever was saved meanwhile.
        """
        loaded = history[self.revision] if self.revision < len(history) else WrittenScore()
        meant, written_score = self.applied_to(loaded, block), self.applied_to(history[-1], block)
        # If the next revision is this very line, the save went in and only its answer was lost.
        is_resent = meant in history[self.revision + 1 : self.revision + 2]
        is_change = written_score != history[-1] and meant != loaded and not is_resent
        return written_score if is_change else None


@dataclass(frozen=True)
class Saved:
    """The outcome of saving a stub: its receipt, and how many readings were added.

    `revisions` has the revision of each line that now stands as it was typed, so that a correction
    can build on it.
    """

    receipt: Receipt
    readings: int
    revisions: dict[str, int]


class DoubtfulEntry(NeedsInput):
    """A request to accept warnings before a stub is saved. The first one is about `player`."""

    def __init__(self, details: list[str], player: str) -> None:
        super().__init__(_("Not saved yet. Is this what the paper says?"), details)
        self.player = player


class Clash(Refusal):
    """A refusal because someone else saved other figures first.

    Sent again with `revisions`, the form replaces those figures.
    """

    def __init__(self, details: list[str], revisions: dict[str, int]) -> None:
        super().__init__(_("Not saved: someone else saved other figures first."), details)
        self.revisions = revisions


def save_stub(
    desk: Desk, slug: str, code: str, typed: Mapping[str, TypedLine], accept_doubts: bool = False
) -> Saved:
    """Store what was typed for each player, and return once that is on disk.

    It raises Clash if someone else saved first, and DoubtfulEntry unless `accept_doubts` is set or
    there are no doubts.
    """
    with desk.writing() as tx:
        record, stub = load_cell(tx, slug, code)
        paper = stub_of(record, stub)
        chairs = {line.player: line.chair for line in paper.asked}
        if {player: typed_line.chair for player, typed_line in typed.items()} != chairs:
            raise lineup_changed()
        changed = _changed_scores(record, paper, typed)
        origins = {player: record.lineup.stub_position(player, paper.block) for player in changed}
        readings = [
            Reading(
                player, stub.block, stub.source, written_score, tx.stamp, origin=origins[player]
            )
            for player, written_score in changed.items()
        ]
        doubts = [*_keying_doubts(paper, typed), *doubts_about(readings, record)]
        if doubts and not accept_doubts:
            details = [f"{record.labels[player]}: {doubt}" for player, doubt in doubts]
            raise DoubtfulEntry(details, player=doubts[0][0])
        journals.append(tx.db, record.match, readings)
    revisions = {
        line.player: line.revision + (line.player in changed)
        for line in paper.asked
        if line.player in changed
        or typed[line.player].applied_to(line.written_score, paper.block) == line.written_score
    }
    return Saved(_receipt(record, paper, changed), len(readings), revisions)


def lineup_changed() -> Refusal:
    """Return the refusal for a form that no longer fits the players and chairs of its cell."""
    return Refusal(_("Not saved: this cell has changed. Reload the page; your typing is kept."))


def clash_line(label: str, theirs: WrittenScore, ours: WrittenScore) -> str:
    """Say what someone else saved for a player, and what was typed here."""
    return _(
        "{player}: saved there {theirs}, typed here {ours}.", player=label, theirs=theirs, ours=ours
    )


def _receipt(record: MatchRecord, paper: OpenStub, changed: Mapping[str, WrittenScore]) -> Receipt:
    """Return the receipt for a stub, with a warning for each ruling that still stands.

    A clerk may expect that typing the same figure again lifts a ruling, but it does not.
    """
    rulings = [
        _(
            "The ruling for {player} stands: {score}. It can be withdrawn under Cross-check.",
            player=line.label,
            score=ruling.score,
        )
        for line in paper.asked
        if line.player not in changed and (ruling := record.ruling(line.player, paper.block.number))
    ]
    return Receipt(_("Saved: {stub}.", stub=paper.title), warnings=rulings)


def _changed_scores(
    record: MatchRecord, paper: OpenStub, typed: Mapping[str, TypedLine]
) -> dict[str, WrittenScore]:
    """Return the scores that this form changes, or raise Clash if someone else changed them too."""
    changed, clashes, revisions = {}, [], {}
    for line in paper.asked:
        typed_line = typed[line.player]
        history = record.revisions(line.player, paper.stub.block, paper.stub.source)
        written_score = typed_line.change_to(history, paper.block)
        if written_score is None:
            continue
        changed[line.player] = written_score
        if typed_line.revision != line.revision:
            revisions[line.player] = line.revision
            clashes.append(clash_line(line.label, line.written_score, written_score))
    if clashes:
        raise Clash(clashes, revisions)
    return changed


def _keying_doubts(paper: OpenStub, typed: Mapping[str, TypedLine]) -> Iterator[tuple[str, str]]:
    """Yield a player and a doubt for each line that suggests a mistake with the Enter key.

    An Enter too many leaves a field empty; one too few puts the next stub's code in it.
    """
    for line in paper.asked:
        typed_line = typed[line.player]
        has_all_turns = typed_line.turns and all(typed_line.turns.values())
        if typed_line.looks_like_a_code:
            yield line.player, _("this looks like the code of a stub.")
        elif line.is_needed and not (
            typed_line.subtotal or typed_line.declared_missing or has_all_turns
        ):
            yield line.player, _("no score.")
