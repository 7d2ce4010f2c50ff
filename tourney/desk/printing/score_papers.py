"""The sheets and strips that the hall writes on."""

from collections.abc import Sequence

from tourney.desk import phrases
from tourney.desk.seating import require_drawn
from tourney.domain.codes import Stub, code_of
from tourney.domain.lineup import Place
from tourney.domain.match import Block, Match
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Source
from tourney.domain.text import parse_whole
from tourney.language import _
from tourney.refusal import Refusal
from tourney_reports.documents import BlockLines, CellSet, PaperWords, ScorePapers, Sitter

_MOST_BLANK_SETS = 1000


def parse_sets(text: str) -> int:
    return parse_whole(text, 1, _MOST_BLANK_SETS)


def named_papers(record: MatchRecord, only_cell: int | None = None) -> ScorePapers:
    require_drawn(record)
    cells = record.lineup.cells
    if only_cell is not None and only_cell not in cells:
        raise Refusal(_("There is no cell {cell}.", cell=only_cell))
    return _papers(
        record.match,
        {
            cell: [_sitter(record, place, cell) for place in places]
            for cell, places in cells.items()
            if only_cell in (None, cell)
        },
    )


def blank_papers(match: Match, cells: int) -> ScorePapers:
    """Numbered sets without names. Their codes hold for whatever the draw brings."""
    return _papers(match, {cell: [] for cell in range(1, cells + 1)})


def _papers(match: Match, cells: dict[int, list[Sitter]]) -> ScorePapers:
    from tourney_reports.score_papers_pdf import fits_on_a_page

    blocks = tuple(_block_lines(match, block) for block in match.blocks)
    if not fits_on_a_page(blocks):
        raise Refusal(_("So many turns and breaks do not fit on one sheet of A4."))
    words = PaperWords(
        sheet=_("Score sheet"),
        strip=_("Score strip"),
        turn=_("turn"),
        score=_("score"),
        gamble=_("failed gamble"),
        fallbacks=_("fallbacks"),
        total="" if match.running_totals else _("Total"),
        sheet_help=_(
            "Mark a failed gamble with a star. At each break, fill in the lowest stub, "
            "tear it off and hand it in with the stubs of the strips."
        ),
        strip_help=_("At each break, hand in the lowest stub."),
    )
    sets = tuple(_cell_set(match, cell, sitters) for cell, sitters in cells.items())
    return ScorePapers(phrases.occasion(match), words, blocks, sets)


def _block_lines(match: Match, block: Block) -> BlockLines:
    if match.running_totals:
        label = _("Total after {turn}", turn=block.last)
    else:
        label = _("Subtotal {first}–{last}", first=block.first, last=block.last)
    return BlockLines(block.turns, label, f"{phrases.block(block)}, {phrases.turns(block)}")


def _cell_set(match: Match, cell: int, sitters: Sequence[Sitter]) -> CellSet:
    sheet, strip = (
        tuple(code_of(Stub(cell, block.number, source), match) for block in match.blocks)
        for source in Source
    )
    return CellSet(_("Cell {cell}", cell=cell), tuple(sitters), sheet, strip)


def _sitter(record: MatchRecord, place: Place, cell: int) -> Sitter:
    player = record.by_id[place.player]
    detail = " · ".join(filter(None, (player.number, phrases.part(record, place, cell))))
    stays = place in record.lineup.staying(cell, record.match.turns)
    blocks = enumerate(record.match.blocks)
    absent = frozenset(at for at, it in blocks if place not in record.lineup.on_stub(cell, it))
    return Sitter(record.labels[player.id], detail, stays, absent)
