"""The sheets and strips that the hall writes on."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from tourney.desk import phrases
from tourney.desk.lineup.lineup_changes import require_drawn
from tourney.desk.paper_size import block_lines, require_printable
from tourney.domain.checking.codes import Stub, code_of
from tourney.domain.record.lineup import FULL_CELL
from tourney.domain.record.match import Match
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Source
from tourney.domain.text import parse_whole
from tourney.language import _
from tourney.refusal import Refusal
from tourney_reports.documents import CellSet, Chair, PaperWords, ScorePapers, StubBox

_MOST_BLANK_SETS = 1000


def parse_sets(text: str) -> int:
    return parse_whole(text, 1, _MOST_BLANK_SETS)


def named_papers(record: MatchRecord, only: Sequence[int] | None = None) -> ScorePapers:
    """The papers of some cells, or of all."""
    require_drawn(record)
    cells = only or list(record.lineup.cells)
    if unknown := [cell for cell in cells if cell not in record.lineup.cells]:
        raise Refusal(_("There is no cell {cell}.", cell=unknown[0]))
    sets = [
        _cell_set(record.match, cell, _chairs(record, cell), _handed_in(record, cell))
        for cell in cells
    ]
    return _papers(record.match, sets)


def blank_papers(match: Match, cells: int) -> ScorePapers:
    """Numbered sets without names. Their codes hold for whatever the draw brings."""
    chairs = [_blank(match)] * FULL_CELL
    return _papers(match, [_cell_set(match, cell, chairs, ()) for cell in range(1, cells + 1)])


def _papers(match: Match, sets: Sequence[CellSet]) -> ScorePapers:
    require_printable(match)
    blocks = tuple(block_lines(match, block) for block in match.blocks)
    words = PaperWords(
        sheet=_("Score sheet"),
        strip=_("Score strip"),
        turn=_("turn"),
        score=_("score"),
        gamble=_("failed gamble"),
        fallbacks=_("fallbacks"),
        this_block=_("in this block"),
        total="" if match.running_totals else _("Total"),
        sheet_help=_(
            "Mark a failed gamble with a star. At each break, fill in the lowest stub, "
            "tear it off and hand it in with the stubs of the strips."
        ),
        strip_help=_("At each break, hand in the lowest stub."),
    )
    return ScorePapers(phrases.occasion(match), words, blocks, tuple(sets))


def _cell_set(match: Match, cell: int, chairs: Sequence[Chair], gone: Collection[Stub]) -> CellSet:
    stubs = ([Stub(cell, block.number, source) for block in match.blocks] for source in Source)
    sheet, strip = (tuple("" if s in gone else code_of(s, match) for s in own) for own in stubs)
    return CellSet(_("Cell {cell}", cell=cell), tuple(chairs), sheet, strip)


def _handed_in(record: MatchRecord, cell: int) -> list[Stub]:
    """The first stubs of a cell, as far as they were typed or nobody sat there yet.

    A table hands in the lowest stub, so a reprint in mid-match must not have these.
    """

    def is_past(stub: Stub) -> bool:
        places = record.lineup.on_stub(cell, record.match.block(stub.block))
        readings = (r for place in places for r in record.readings_of(place.player, stub.block))
        return not places or any(r.origin and r.source is stub.source for r in readings)

    earlier = record.match.blocks[:-1]
    papers = ([Stub(cell, block.number, source) for block in earlier] for source in Source)
    return [stub for stubs in papers for stub in takewhile(is_past, stubs)]


def _blank(match: Match) -> Chair:
    return Chair("", "", (StubBox(),) * len(match.blocks))


def _chairs(record: MatchRecord, cell: int) -> list[Chair]:
    """A chair that nobody has had stays blank, for a latecomer."""
    lineup, blocks = record.lineup, record.match.blocks
    stubs = {block: lineup.stub_columns(cell, block) for block in blocks}
    chairs = []
    for at, (sitters, holder) in enumerate(
        zip(lineup.chairs(cell), lineup.holders(cell), strict=True)
    ):
        if not sitters:
            chairs.append(_blank(record.match))
            continue
        boxes = tuple(
            StubBox(phrases.sitters(record, columns[at], block), len(columns[at]))
            for block, columns in stubs.items()
        )
        if holder is None:  # A name that stood above two columns would invite the wrong one.
            chairs.append(Chair("", _("empty chair"), boxes))
            continue
        parts = (record.by_id[holder.player].number, phrases.part(record, holder, cell))
        chairs.append(Chair(record.labels[holder.player], " · ".join(filter(None, parts)), boxes))
    return chairs
