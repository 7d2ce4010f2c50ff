"""The sheets and strips that the hall writes on."""

from collections.abc import Mapping, Sequence

from tourney.desk import phrases
from tourney.desk.lineups import require_drawn
from tourney.domain.codes import Stub, code_of
from tourney.domain.lineup import FULL_CELL
from tourney.domain.match import Block, Match
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Source
from tourney.domain.text import parse_whole
from tourney.language import _
from tourney.refusal import Refusal
from tourney_reports.documents import BlockLines, CellSet, Chair, PaperWords, ScorePapers, StubBox

_MOST_BLANK_SETS = 1000


def parse_sets(text: str) -> int:
    return parse_whole(text, 1, _MOST_BLANK_SETS)


def named_papers(record: MatchRecord, only: Sequence[int] | None = None) -> ScorePapers:
    """The papers of some cells, or of all."""
    require_drawn(record)
    cells = only or list(record.lineup.cells)
    if unknown := [cell for cell in cells if cell not in record.lineup.cells]:
        raise Refusal(_("There is no cell {cell}.", cell=unknown[0]))
    return _papers(record.match, {cell: _chairs(record, cell) for cell in cells})


def blank_papers(match: Match, cells: int) -> ScorePapers:
    """Numbered sets without names. Their codes hold for whatever the draw brings."""
    return _papers(match, dict.fromkeys(range(1, cells + 1), [_blank(match)] * FULL_CELL))


def require_printable(match: Match) -> None:
    from tourney_reports.score_papers_pdf import fits_on_a_page

    if not fits_on_a_page([_block_lines(match, block) for block in match.blocks]):
        raise Refusal(_("So many turns and breaks do not fit on one sheet of A4."))


def _papers(match: Match, cells: Mapping[int, Sequence[Chair]]) -> ScorePapers:
    require_printable(match)
    blocks = tuple(_block_lines(match, block) for block in match.blocks)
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
    sets = tuple(_cell_set(match, cell, chairs) for cell, chairs in cells.items())
    return ScorePapers(phrases.occasion(match), words, blocks, sets)


def _block_lines(match: Match, block: Block) -> BlockLines:
    if match.running_totals:
        label = _("Total after {turn}", turn=block.last)
    else:
        label = _("Subtotal {first}–{last}", first=block.first, last=block.last)
    return BlockLines(block.turns, label, f"{phrases.block(block)}, {phrases.turns(block)}")


def _cell_set(match: Match, cell: int, chairs: Sequence[Chair]) -> CellSet:
    sheet, strip = (
        tuple(code_of(Stub(cell, block.number, source), match) for block in match.blocks)
        for source in Source
    )
    return CellSet(_("Cell {cell}", cell=cell), tuple(chairs), sheet, strip)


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
        place = holder or sitters[-1]
        player = record.by_id[place.player]
        detail = " · ".join(filter(None, (player.number, phrases.part(record, place, cell))))
        boxes = tuple(
            StubBox(phrases.sitters(record, columns[at], block), len(columns[at]))
            for block, columns in stubs.items()
        )
        chairs.append(Chair(record.labels[player.id], detail, boxes))
    return chairs
