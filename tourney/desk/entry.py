"""Typing one stub. Nothing here shows the other paper, so the second entry is blind."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tourney.desk import phrases
from tourney.desk.answers import Receipt
from tourney.desk.lineups import require_drawn
from tourney.desk.workspace import Desk, Sitting, require_open
from tourney.domain.codes import Stub, code_of, parse_code
from tourney.domain.doubts import doubts_about
from tourney.domain.match import Block, Match
from tourney.domain.places import Place
from tourney.domain.progress import stubs_of, typed_the_other_paper
from tourney.domain.record import MatchRecord
from tourney.domain.scores import UNKNOWN, Figure, Jotting, Reading, Stamp
from tourney.language import _
from tourney.refusal import Query, Refusal
from tourney.store import journals


@dataclass(frozen=True)
class Line:
    """A figure that the stub should have: one player's, in one chair."""

    chair: int
    player: str
    label: str
    remark: str
    played: range
    jotting: Jotting
    revision: int


@dataclass(frozen=True)
class EmptyChair:
    """A column without a figure for this block.

    Entry stops at one that comes before a taken chair. Passing over it would shift every later
    figure whenever the paper has something in that column after all.
    """

    chair: int
    remark: str
    is_a_stop: bool


@dataclass(frozen=True)
class OpenStub:
    match: Match
    stub: Stub
    block: Block
    code: str
    lines: list[Line | EmptyChair]  # In the order of the paper.
    typed_before: Stamp | None
    siblings: dict[Stub, bool]  # the cell's stubs, and whether each is typed

    @property
    def asked(self) -> list[Line]:
        return [line for line in self.lines if isinstance(line, Line)]

    @property
    def stops(self) -> list[Line | EmptyChair]:
        """The lines at which the cursor stops."""
        return [line for line in self.lines if isinstance(line, Line) or line.is_a_stop]

    @property
    def title(self) -> str:
        return phrases.stub(self.stub)


@dataclass(frozen=True)
class Typed:
    """A line of the form. Turns that the form did not show are left as they were."""

    chair: int
    revision: int
    subtotal: Figure | None
    turns: Mapping[int, Figure | None]
    declared_missing: bool = False
    looks_like_a_code: bool = False

    def over(self, jotting: Jotting, block: Block) -> Jotting:
        turns = dict(zip(block.turns, jotting.turns, strict=False)) | dict(self.turns)
        return Jotting.of(self.subtotal, tuple(turns.get(turn) for turn in block.turns))


@dataclass(frozen=True)
class Saved:
    """`revisions` has each line that now stands as it was typed, for a correction to build on."""

    receipt: Receipt
    readings: int
    revisions: dict[str, int]


class Doubted(Query):
    """Not saved until the clerk accepts the warnings. `player` has the first of them."""

    def __init__(self, details: list[str], player: str) -> None:
        super().__init__(_("Not saved yet. Is this what the paper says?"), details)
        self.player = player


class Clash(Refusal):
    """Someone else saved other figures first. With `revisions`, these would replace them."""

    def __init__(self, details: list[str], revisions: dict[str, int]) -> None:
        super().__init__(_("Not saved: someone else saved other figures first."), details)
        self.revisions = revisions


def open_stub(desk: Desk, slug: str, code: str) -> OpenStub:
    with desk.reading() as sitting:
        return _open(*_cell(sitting, slug, code))


def save_stub(
    desk: Desk, slug: str, code: str, typed: Mapping[str, Typed], accept_doubts: bool = False
) -> Saved:
    """Store what was typed for each player. It returns once that is on disk."""
    with desk.writing(keeps_frames=True) as sitting:
        record, stub = _cell(sitting, slug, code)
        paper = _open(record, stub)
        chairs = {line.player: line.chair for line in paper.asked}
        if {player: mine.chair for player, mine in typed.items()} != chairs:
            raise lineup_changed()
        news = _news(record, paper, typed)
        readings = [
            Reading(
                line.player,
                stub.block,
                stub.source,
                news[line.player],
                sitting.stamp,
                cell=stub.cell,
                chair=line.chair,
                line=number,
            )
            for number, line in enumerate(paper.lines, 1)
            if isinstance(line, Line) and line.player in news
        ]
        doubts = [*_slips(paper, typed), *doubts_about(readings, record)]
        if doubts and not accept_doubts:
            details = [f"{record.labels[player]}: {doubt}" for player, doubt in doubts]
            raise Doubted(details, player=doubts[0][0])
        journals.append(sitting.db, record.match, readings)
    revisions = {
        line.player: line.revision + (line.player in news)
        for line in paper.asked
        if line.player in news or typed[line.player].over(line.jotting, paper.block) == line.jotting
    }
    return Saved(_receipt(record, paper, news), len(readings), revisions)


def require_empty(chair: EmptyChair, text: str) -> None:
    """Refuse a figure in an empty chair. A clerk may type nothing there, a slash or a zero."""
    if text.strip() not in ("", UNKNOWN, "0"):
        raise Refusal(empty_chair_warning(chair))


def empty_chair_warning(chair: EmptyChair) -> str:
    return _(
        "Chair {chair} is empty, so press only Enter there. If the paper does have a figure in "
        "that column, the secretary must first check that player in.",
        chair=chair.chair,
    )


def lineup_changed() -> Refusal:
    return Refusal(_("Not saved: this cell has changed. Reload the page; your typing is kept."))


def _cell(sitting: Sitting, slug: str, code: str) -> tuple[MatchRecord, Stub]:
    """The match with the scores of one cell only, so that a large hall is as quick as a small."""
    frame = require_open(sitting.frame(slug))
    require_drawn(frame)
    stub = parse_code(code, frame.match)
    sitters = [place.player for place in frame.lineup.cells.get(stub.cell, [])]
    record = frame.with_scores(*journals.load_scores(sitting.db, frame.match, only=sitters))
    if typed_the_other_paper(record, stub, sitting.stamp.by):
        raise Refusal(_("You typed the other paper of this cell. Give this one to another clerk."))
    return record, stub


def _open(record: MatchRecord, stub: Stub) -> OpenStub:
    block = record.match.block(stub.block)
    asked = record.lineup.on_stub(stub.cell, block)
    if not asked:
        raise Refusal(
            _("Nobody plays block {block} in cell {cell}.", block=stub.block, cell=stub.cell)
        )
    columns = record.lineup.stub_columns(stub.cell, block)
    lines: list[Line | EmptyChair] = []
    for chair, places in enumerate(columns, 1):
        lines += [_line(record, stub, chair, place) for place in places]
        if not places:
            remark = _who_had(record, stub.cell, chair)
            lines.append(EmptyChair(chair, remark, is_a_stop=any(columns[chair:])))
    stamps = [record.typist(place.player, stub.block, stub.source) for place in asked]
    return OpenStub(
        record.match,
        stub,
        block,
        code_of(stub, record.match),
        lines,
        max(filter(None, stamps), key=lambda stamp: stamp.at, default=None),
        stubs_of(record, stub.cell),
    )


def _line(record: MatchRecord, stub: Stub, chair: int, place: Place) -> Line:
    revisions = record.revisions(place.player, stub.block, stub.source)
    return Line(
        chair,
        place.player,
        record.labels[place.player],
        phrases.presence(place, stub.cell),
        place.played(record.match.block(stub.block)),
        revisions[-1],
        len(revisions) - 1,
    )


def _who_had(record: MatchRecord, cell: int, chair: int) -> str:
    """Why a chair is empty, for a clerk who sees a name above that column."""
    if sitters := record.lineup.chairs(cell)[chair - 1]:
        return f"{record.labels[sitters[-1].player]}: {phrases.presence(sitters[-1], cell)}"
    for player, place in record.lineup.withdrawn.items():
        if place.seat and place.seat.position == (cell, chair):
            return _("Withdrawn: {players}", players=record.labels[player])
    return ""


def _receipt(record: MatchRecord, paper: OpenStub, news: Mapping[str, Jotting]) -> Receipt:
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


def _news(record: MatchRecord, paper: OpenStub, typed: Mapping[str, Typed]) -> dict[str, Jotting]:
    """What this form changes. A line that it left alone yields to what was saved meanwhile."""
    news, clashes, revisions = {}, [], {}
    for line in paper.asked:
        mine = typed[line.player]
        history = record.revisions(line.player, paper.stub.block, paper.stub.source)
        loaded = history[mine.revision] if mine.revision < len(history) else Jotting()
        jotting = mine.over(line.jotting, paper.block)
        if jotting == line.jotting or mine.over(loaded, paper.block) == loaded:
            continue
        # A save whose answer was lost is sent again. It went in, whatever came after it.
        if mine.over(loaded, paper.block) in history[mine.revision + 1 : mine.revision + 2]:
            continue
        news[line.player] = jotting
        if mine.revision != line.revision:
            revisions[line.player] = line.revision
            clashes.append(
                _(
                    "{player}: saved there {theirs}, typed here {ours}.",
                    player=line.label,
                    theirs=line.jotting,
                    ours=jotting,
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
