"""The code on a stub: cell, paper, check digit. It depends on no draw and no name.

0737 is cell 07, paper 3 (the sheet of block 2) and check digit 7. A code has four digits or
more, so that a score typed at the prompt by mistake opens nothing.
"""

import re
from dataclasses import dataclass

from tourney.domain.record.match import Match
from tourney.domain.record.scores import Source
from tourney.language import _
from tourney.refusal import Refusal

_SOURCES = (Source.SHEET, Source.STRIP)


@dataclass(frozen=True)
class Stub:
    cell: int
    block: int
    source: Source


def code_of(stub: Stub, match: Match) -> str:
    paper = 2 * (stub.block - 1) + _SOURCES.index(stub.source) + 1
    digits = f"{stub.cell:02}{paper:0{_paper_width(match)}}"
    return digits + _check_digit(digits)


def parse_code(code: str, match: Match) -> Stub:
    width = _paper_width(match)
    if found := re.fullmatch(rf"([0-9]{{2,5}})([0-9]{{{width}}})[0-9]", code):
        block, source = divmod(int(found[2]) - 1, 2)
        stub = Stub(int(found[1]), block + 1, _SOURCES[source])
        if 0 <= block < len(match.blocks) and code_of(stub, match) == code:
            return stub
    raise Refusal(_("“{value}” is not the code of a stub. Type it again.", value=code[:20]))


def looks_like_a_code(text: str) -> bool:
    """Only those of the first nine cells need this; the others are too high for a score."""
    return re.fullmatch(r"0[0-9]{3}", text.strip()) is not None


def _paper_width(match: Match) -> int:
    return len(str(2 * len(match.blocks)))


def _check_digit(digits: str) -> str:
    """Luhn's: it catches every wrong digit, and every swap of neighbours but 09 for 90."""
    weighted = (int(digit) * (2 - at % 2) for at, digit in enumerate(reversed(digits)))
    return str(-sum(sum(divmod(value, 10)) for value in weighted) % 10)
