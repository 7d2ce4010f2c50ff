"""The sheets and strips that the hall writes on, and the poster for handing in by phone."""

from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile

from tourney.desk import phrases
from tourney.desk.hall.phones import SecretOf
from tourney.desk.lineup.lineup_changes import require_drawn
from tourney.desk.paper_size import block_lines, require_printable
from tourney.domain.checking.codes import Stub, code_of
from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.checking.settling import totals_to_count_on
from tourney.domain.record.lineup import FULL_CELL
from tourney.domain.record.match import Match
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Source
from tourney.domain.text import parse_whole
from tourney.language import _
from tourney.refusal import Refusal
from tourney_reports.documents import (
    CellSet,
    Chair,
    Heading,
    PaperWords,
    Poster,
    ScorePapers,
    StubBox,
)

_MOST_BLANK_SETS = 1000


def parse_sets(text: str) -> int:
    """Read how many blank sets to print, and refuse a number that is out of range."""
    return parse_whole(text, 1, _MOST_BLANK_SETS)


def named_papers(
    record: MatchRecord, secret_of: SecretOf, only: Sequence[int] | None = None
) -> ScorePapers:
    """Return the papers, with the players' names, of the cells in `only` or else of all cells."""
    require_drawn(record)
    cells = only or list(record.lineup.cells)
    if unknown := [cell for cell in cells if cell not in record.lineup.cells]:
        raise Refusal(_("There is no cell {cell}.", cell=unknown[0]))
    starts = totals_to_count_on(CrossCheck(record)) if record.match.running_totals else {}
    sets = [
        _cell_set(
            record.match,
            cell,
            secret_of(cell),
            _chairs(record, cell, starts),
            _handed_in(record, cell),
        )
        for cell in cells
    ]
    return _papers(record.match, sets)


def blank_papers(match: Match, secret_of: SecretOf, cells: int) -> ScorePapers:
    """Return numbered sets without names. Their codes are valid whatever the draw brings."""
    chairs = [_blank_chair(match)] * FULL_CELL
    sets = [_cell_set(match, cell, secret_of(cell), chairs, ()) for cell in range(1, cells + 1)]
    return _papers(match, sets)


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
        this_block=_("in this block") if match.running_totals else "",
        total="" if match.running_totals else _("Total"),
        sheet_help=_sheet_help(match),
        strip_help=_("At each break, hand in the lowest stub."),
        secret=_("Secret, for the phone"),
    )
    return ScorePapers(
        phrases.match_caption(match), words, blocks, tuple(sets), has_strips=not match.single_entry
    )


def _sheet_help(match: Match) -> str:
    stars = _("A failed gamble gets a star. It is a fallback only if the reserve word is right.")
    if match.by_phone:
        return f"{stars} " + _(
            "Hand in the lowest stub by phone and keep it, or bring it to the desk."
        )
    if match.single_entry:
        return f"{stars} " + _("At each break, hand in the lowest stub.")
    return f"{stars} " + _("At each break, hand in the lowest stub with those of the strips.")


def _cell_set(
    match: Match, cell: int, secret: str, chairs: Sequence[Chair], handed_in: Collection[Stub]
) -> CellSet:
    def codes(source: Source) -> tuple[str, ...]:
        stubs = (Stub(cell, block.number, source) for block in match.blocks)
        return tuple("" if stub in handed_in else code_of(stub, match) for stub in stubs)

    sheet, strip = map(codes, Source)
    return CellSet(_("Cell {cell}", cell=cell), tuple(chairs), sheet, strip, secret)


def _handed_in(record: MatchRecord, cell: int) -> list[Stub]:
    """Return a cell's first stubs, as far as they were typed or nobody sat there in their block.

    A table hands in the lowest stub, so a reprint in mid-match must leave these out. The last
    block's stubs are always printed.
    """

    def is_past(stub: Stub) -> bool:
        participations = record.lineup.on_stub(cell, record.match.block(stub.block))
        readings = (r for p in participations for r in record.readings_of(p.player, stub.block))
        return not participations or any(r.origin and r.source is stub.source for r in readings)

    earlier = record.match.blocks[:-1]
    papers = ([Stub(cell, block.number, source) for block in earlier] for source in Source)
    return [stub for stubs in papers for stub in takewhile(is_past, stubs)]


def _blank_chair(match: Match) -> Chair:
    return Chair("", "", (StubBox(),) * len(match.blocks))


def _chairs(record: MatchRecord, cell: int, starts: Mapping[str, tuple[int, int]]) -> list[Chair]:
    """Return a cell's chairs as they are printed. An unused one stays blank, for a latecomer."""
    lineup, blocks = record.lineup, record.match.blocks
    stubs = {block: lineup.stub_columns(cell, block) for block in blocks}
    chairs = []
    for index, (sitters, holder) in enumerate(
        zip(lineup.chairs(cell), lineup.holders(cell), strict=True)
    ):
        if not sitters:
            chairs.append(_blank_chair(record.match))
            continue
        boxes = tuple(
            StubBox(phrases.sitters(record, columns[index], block), len(columns[index]))
            for block, columns in stubs.items()
        )
        if holder is None:  # A name that stood above two columns would invite the wrong one.
            chairs.append(Chair("", _("empty chair"), boxes))
            continue
        parts = (record.by_id[holder.player].number, phrases.role_in_cell(record, holder, cell))
        detail = " · ".join(filter(None, parts))
        chairs.append(Chair(record.labels[holder.player], detail, boxes, starts.get(holder.player)))
    return chairs


def phone_poster(match: Match, address: str) -> Poster:
    steps = (
        _("Put one phone of your cell on the hall's wifi."),
        _("Scan this code with its camera, or type the address."),
        _("Type the secret that is at the top of your score sheet."),
        _("In each break, type the scores and hand them in."),
    )
    return Poster(Heading(_("Hand in by phone"), phrases.match_caption(match)), address, steps)
