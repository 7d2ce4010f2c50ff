"""What a column's title means, in Dutch, English or French, in any case or spelling."""

import re
from enum import StrEnum

from tourney.domain.text import fold


class Field(StrEnum):
    NUMBER = "number"
    NAME = "name"
    FIRST_NAME = "first name"
    PARTICLE = "particle"
    LAST_NAME = "last name"
    CLUB = "club"
    CATEGORY = "category"
    STRENGTH = "strength"
    BLOCK = "block"
    TURN = "turn"


Meaning = tuple[Field, int]  # the number is that of the block or the turn, else 0

_TITLES = {
    Field.NUMBER: "number nr no nummer lidnummer lidnr spelersnummer membernumber numero",
    Field.NAME: "name naam speler player fullname volledigenaam nom joueur",
    Field.FIRST_NAME: "firstname givenname voornaam prenom",
    Field.PARTICLE: "tussenvoegsel tussenvoegsels voorvoegsel",
    Field.LAST_NAME: "lastname surname familyname achternaam familienaam nomdefamille",
    Field.CLUB: "club vereniging cercle",
    Field.CATEGORY: "category categorie reeks serie",
    Field.STRENGTH: "strength sterkte rating force",
    Field.BLOCK: "block deel blok partie",
    Field.TURN: "turn beurt b tour coup",
}
_FIELDS = {title: field for field, titles in _TITLES.items() for title in titles.split()}


def meaning_of(title: str) -> Meaning | None:
    found = re.fullmatch(r"([a-z]+)([0-9]{0,4})", fold(title[:100]))
    if not found or found[1] not in _FIELDS:
        return None
    field = _FIELDS[found[1]]
    if (field in (Field.BLOCK, Field.TURN)) != bool(found[2]):
        return None
    return field, int(found[2] or 0)
