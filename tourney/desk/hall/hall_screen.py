"""What the hall may see. A list reaches it only once the secretary says that it was read out."""

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.desk.results.lists import StandingsList, announced
from tourney.language import _
from tourney.store import matches


def release(desk: Desk, slug: str, number: int) -> Receipt:
    with desk.writing() as tx:
        check = tx.crosscheck(slug)
        announced(check, number)
        matches.release(tx.db, check.record.match, number)
    return Receipt(_("List {number} was read out. The hall screen may show it.", number=number))


def released(desk: Desk, slug: str) -> list[int]:
    """The numbers of the lists that were read out. The last one is on the hall screen."""
    with desk.reading() as tx:
        return matches.released(tx.db, tx.outline(slug).match)


def showing(desk: Desk, slug: str) -> StandingsList | None:
    with desk.reading() as tx:
        numbers = matches.released(tx.db, tx.outline(slug).match)
        return announced(tx.crosscheck(slug), numbers[-1]) if numbers else None
