"""The check that a match's turns and breaks fit on the score papers."""

from tourney.desk import phrases
from tourney.domain.record.match import Block, Match
from tourney.language import _
from tourney.refusal import Refusal
from tourney_reports.documents import BlockLines


def require_printable(match: Match) -> None:
    """Refuse a match whose turns and breaks do not fit on one page of A4."""
    from tourney_reports.score_papers_pdf import fits_on_a_page

    if not fits_on_a_page([block_lines(match, block) for block in match.blocks]):
        raise Refusal(_("So many turns and breaks do not fit on one sheet of A4."))


def block_lines(match: Match, block: Block) -> BlockLines:
    """Return the turns and the labels that the score papers show for one block."""
    if match.running_totals:
        label = _("Total after {turn}", turn=block.last)
    else:
        label = _("Subtotal {first}–{last}", first=block.first, last=block.last)
    return BlockLines(block.turns, label, f"{phrases.block(block)}, {phrases.turns(block)}")
