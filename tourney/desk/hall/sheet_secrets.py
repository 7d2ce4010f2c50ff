"""Giving out the secrets of the sheets, recognising one, and renewing one."""

import secrets
from collections.abc import Callable

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.desk.core.transaction import Transaction
from tourney.domain.record.match import Match
from tourney.domain.sheet_secrets import as_printed, secret_of
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import phones

SecretOf = Callable[[int], str]


def for_printing(desk: Desk, slug: str) -> SecretOf:
    """Return a function that gives each cell's secret, or "" if the match has no phones."""
    with desk.reading() as tx:
        match = tx.match(slug)
        return _secrets_of(tx, match) if match.by_phone else lambda _cell: ""


def cell_with(desk: Desk, match: Match, typed: str) -> int | None:
    """Return the cell whose secret this is, or None if it is no secret of this match."""
    if not (match.by_phone and (claim := as_printed(typed))):
        return None
    cell, secret = claim
    with desk.reading() as tx:
        return cell if secrets.compare_digest(secret, _secrets_of(tx, match)(cell)) else None


def renew(desk: Desk, slug: str, cell: int) -> Receipt:
    """Give a cell a new secret, which shuts out every phone that has the old one."""
    with desk.writing() as tx:
        record = tx.outline(slug)
        if cell not in record.lineup.cells:
            raise Refusal(_("There is no cell {cell}.", cell=cell))
        phones.save_salt(tx.db, record.match, cell, secrets.token_hex(16))
        secret = _secrets_of(tx, record.match)(cell)
    return Receipt(
        _("The new secret of cell {cell} is {secret}.", cell=cell, secret=secret),
        [_("Write it on their sheet. The old one no longer works, and what was handed in stays.")],
    )


def _secrets_of(tx: Transaction, match: Match) -> SecretOf:
    key, salts = tx.settings[phones.KEY], phones.salts(tx.db, match)
    return lambda cell: secret_of(key, match.id, cell, salts.get(cell, ""))
