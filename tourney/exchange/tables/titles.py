"""Recognising column titles in Dutch, English or French, whatever their case or accents."""

import re
from collections.abc import Sequence
from enum import StrEnum

from anyascii import anyascii

from tourney.domain.text import fold


class Field(StrEnum):
    """A kind of column that Tourney can read."""

    ID = "tourney-id"
    NUMBER = "number"
    NAME = "name"
    FIRST_NAME = "first name"
    PARTICLE = "particle"
    LAST_NAME = "last name"
    CLUB = "club"
    CATEGORY = "category"
    STRENGTH = "strength"
    TOTAL = "total"
    BLOCK = "block"
    TURN = "turn"
    TURN_NUMBER = "turn number"
    LETTERS = "letters"
    WORD = "word"
    SQUARE = "square"
    DIRECTION = "direction"
    RACK = "rack"
    HOLDER = "holder"
    SWAPS = "swaps"


Meaning = tuple[Field, int]  # The number is that of the block or the turn, or else 0.

NUMBERED_FIELDS = (Field.BLOCK, Field.TURN)

_TITLES = {
    Field.ID: "tourneyid",
    Field.NUMBER: "number nr no n num nummer lidnummer lidnr spelersnummer spelernummer spelernr "
    "membernumber memberno playernumber numero numerodemembre nodemembre ndemembre matricule",
    Field.NAME: "name naam speler player fullname playername volledigenaam naamspeler spelersnaam "
    "deelnemer naamenvoornaam voornaamennaam nom joueur nomcomplet nometprenom",
    Field.FIRST_NAME: "firstname givenname voornaam roepnaam prenom",
    Field.PARTICLE: "particle tussenvoegsel tussenvoegsels voorvoegsel",
    Field.LAST_NAME: "lastname surname familyname achternaam familienaam nomdefamille",
    Field.CLUB: "club clubnaam vereniging cercle",
    Field.CATEGORY: "category categorie cat reeks klasse serie",
    Field.STRENGTH: "strength sterkte speelsterkte rating force",
    Field.TOTAL: "total totaal tot eindtotaal totalescore score punten points "
    "resultaat result resultat",
    Field.BLOCK: "block deel d blok partie subtotal subtotaal soustotal",
    Field.TURN: "turn beurt b tour coup",
    Field.TURN_NUMBER: "turnnumber beurtnummer beurtnr",
    Field.LETTERS: "letters trekking lettres tirage",
    Field.WORD: "word woord mot",
    Field.SQUARE: "square vak vakje veld coordinaat coordinaten positie case",
    Field.DIRECTION: "direction richting sens",
    Field.RACK: "rack rek rekje plankje chevalet",
    Field.HOLDER: "holder houder support",
    Field.SWAPS: "swaps ruilen geruild ruil wissels echanges",
}
_FIELDS = {title: field for field, titles in _TITLES.items() for title in titles.split()}
# A title such as "8-14" names a block by its first and last turn.
_USUAL_BLOCKS = {("1", "7"): 1, ("8", "14"): 2, ("15", "21"): 3}


def meanings_of(titles: Sequence[str]) -> list[Meaning | None]:
    """Return the meaning of each title in a row.

    Bare numbers are taken for turns if 1 to 7 are all there, which is too many for blocks.
    """
    has_bare_turns = {str(turn) for turn in range(1, 8)} <= {title.strip() for title in titles}
    return [
        meaning_of(f"turn {title}" if has_bare_turns and title.strip().isdigit() else title)
        for title in titles
    ]


def meaning_of(title: str) -> Meaning | None:
    """Return what a column title means, or None if it is not recognised."""
    text = re.sub(r"\(.*\)|[°º]", "", title[:100])
    text = re.sub(r"(?<=[0-9])(ste|de|st|nd|rd|th|ere|er|eme|e)\b", "", anyascii(text).lower())
    numbers, word = tuple(re.findall(r"[0-9]+", text)), fold(re.sub(r"[0-9]", "", text))
    field = _FIELDS.get(word)
    if "%" in title and field is not Field.STRENGTH:
        return None
    if numbers in _USUAL_BLOCKS and (not word or field in NUMBERED_FIELDS):
        return Field.BLOCK, _USUAL_BLOCKS[numbers[0], numbers[1]]
    if field is Field.TURN and not numbers:
        return Field.TURN_NUMBER, 0
    if field is None or len(numbers) != (field in NUMBERED_FIELDS):
        return None
    return field, int(numbers[0]) if numbers else 0


def written(meaning: Meaning) -> str:
    """Return the plain English title for a meaning, which `meaning_of` reads back."""
    field, n = meaning
    return f"{field} {n}" if field in NUMBERED_FIELDS else str(field)
