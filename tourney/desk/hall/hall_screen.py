"""The lists on the hall screen. One appears only once the secretary says that it was read out."""

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.desk.results.day_standings import DayStandings, day_standings_of
from tourney.desk.results.lists import StandingsList, announced
from tourney.language import _
from tourney.store import matches


def publish(desk: Desk, slug: str, number: int, together: bool = False) -> Receipt:
    """Note that a list was read out, alone or with the earlier games, so that it may be shown."""
    with desk.writing() as tx:
        check = tx.crosscheck(slug)
        announced(check, number)  # This refuses a number that has no list.
        matches.publish(tx.db, check.record.match, number, together)
    return Receipt(_("The hall may now see list {number}.", number=number))


def published(desk: Desk, slug: str) -> list[int]:
    """Return the numbers of the lists that were read out. The last one is on the hall screen."""
    with desk.reading() as tx:
        return list(matches.published(tx.db, tx.outline(slug).match))


def showing(desk: Desk, slug: str) -> StandingsList | DayStandings | None:
    """Return the list that is on the hall screen, or None if none has been read out."""
    with desk.reading() as tx:
        read_out = matches.published(tx.db, tx.outline(slug).match)
        if not read_out:
            return None
        number, together = read_out.popitem()
        listing = announced(tx.crosscheck(slug), number)
        return day_standings_of(tx, listing, tx.crosscheck) if together else listing
