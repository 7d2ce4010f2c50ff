"""Finding when an evening was played, and what it is called, in the texts around its scores."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from anyascii import anyascii

from tourney.domain.dates import WrittenDate, date_in, season_in
from tourney.domain.text import LONGEST_NAME, clean
from tourney.exchange.tables.cells import shown
from tourney.exchange.tables.headers import Header
from tourney.exchange.tables.row_labels import is_printing_note
from tourney.exchange.tables.table import ImportTable
from tourney.exchange.tables.titles import Field, is_dated_evening

# These words say nothing about one evening in particular, so they make no name for it.
_GENERAL_WORDS = re.compile(
    r"avond|evening|soiree?|week|speeldag|dag|day|ronde|round|spel|game|partij|wedstrijd|match"
    r"|uitslag(en)?|result\w*|scores?|punten|points|totaal|total|datum|date|blad|sheet|feuille?"
    r"|tabel|table|max\w*|top|van|op|de|of|on|du|nr|\w"
)
_OVERVIEW = re.compile(
    r"klassement|stand|overzicht|totaa?l|seizoen|season|saison|overview|summary|classement|ranking"
    r"|leden|members|membres"
)
_OTHER_FIGURES = re.compile(
    r"procent|percent|pourcent|%|gemiddel|average|statist|plaatsen|places|aanwezig"
)


@dataclass(frozen=True)
class Caption:
    """What a file says about one evening. Its texts may give no date, or several that differ."""

    title: str
    texts: Sequence[str]
    name: str = ""

    @property
    def dates(self) -> list[WrittenDate]:
        return [*filter(None, map(date_in, self.texts))]


def caption_of_column(title: str) -> Caption:
    found = date_in(title)
    return Caption(title, [title], _name_in([found.rest if found else title]))


def caption_of_sheet(table: ImportTable, file: str, is_alone: bool) -> Caption:
    """Look at a worksheet's name, the lines above its table, and its column of dates.

    If those have no date, the file's name can give it, unless the file has other worksheets too.
    """
    header, stem = table.header, file.rpartition(".")[0] or file
    titles = [text for text in _texts_above(header) if not is_printing_note(text)]
    # A worksheet with several evenings is named for them all.
    sheet = header.part or header.sheet
    texts = [*titles, sheet, *dict.fromkeys(map(shown, _cells_of_dates(table)))]
    if is_alone and not any(map(date_in, texts)):
        texts.append(stem)
    dates = [*filter(None, map(date_in, texts))]
    names = [found.rest for found in dates] if dates else [sheet or stem]
    return Caption(sheet or file, texts, _name_in(names))


def season_of(header: Header, file: str) -> str:
    """Return the season that a worksheet or its file names, or ""."""
    return next(filter(None, map(season_in, (header.sheet, *_texts_above(header), file))), "")


def is_overview(header: Header) -> bool:
    """Whether a worksheet's name says that it sums up the evenings, or lists the members.

    With a column for each date it does hold the evenings, unless its figures are no scores.
    """
    name = anyascii(header.sheet).lower()
    has_dates = any(map(is_dated_evening, header.titles))
    return bool(_OTHER_FIGURES.search(name) or (_OVERVIEW.search(name) and not has_dates))


def _texts_above(header: Header) -> list[str]:
    return [text for _number, cells in header.above for text in map(shown, cells) if text]


def _cells_of_dates(table: ImportTable) -> list[str]:
    return [line.cells.get((Field.DATE, 0), "") for line in table.lines]


def _name_in(texts: Iterable[str]) -> str:
    """Return the first text that has a word of its own, such as "Kerstquiz"."""
    for text in texts:
        words = re.findall(r"[a-z]+", anyascii(text).lower())
        if not all(map(_GENERAL_WORDS.fullmatch, words)):
            return clean(text)[:LONGEST_NAME].strip()
    return ""
