"""Reading a list of those who have signed up for a match."""

import re
from dataclasses import replace

from tourney.domain.text import clean, fold
from tourney.exchange.lists.player_list import PLAYER_LIST
from tourney.exchange.tables.titles import Field
from tourney.language import N_, _
from tourney.refusal import Refusal

SIGN_UP_LIST = replace(
    PLAYER_LIST,
    name="sign_ups",
    uses=(*PLAYER_LIST.uses, Field.PAID),
    needs=((*PLAYER_LIST.needs[0], Field.NUMBER),),
    advice=N_("The list needs a column “name” or “number”; “club” and “paid” are optional."),
)

_YES = {"x", "v", "j", "ja", "y", "yes", "oui", "ok", "true", "waar", "vrai", "betaald", "paid"}
_YES |= {"cash", "contant", "overschrijving", "overgeschreven", "gestort", "bancontact", "payconiq"}
_NO = {"", "n", "nee", "neen", "no", "non", "false", "onwaar", "faux", "nietbetaald", "nogniet"}
_AMOUNT = re.compile(r"€? ?([0-9]+(?:[.,][0-9]+)?) ?(€|eur|euro)?", re.IGNORECASE)


def parse_paid(text: str) -> bool | None:
    """Read a tick, a yes or a no, or the amount that was paid. An empty cell is unknown."""
    if not (text := clean(text)):
        return None
    if amount := _AMOUNT.fullmatch(text):
        return float(amount[1].replace(",", ".")) > 0
    if fold(text) in _YES or text[0] in "✓✔☑✅":
        return True
    if fold(text) in _NO and text != "?":
        return False
    raise Refusal(_("“{value}” does not say whether it is paid. Write yes or no.", value=text[:40]))
