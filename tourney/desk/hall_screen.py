"""What the hall may see. A list reaches it only once the secretary says that it was read out."""

from tourney.desk.answers import Receipt
from tourney.desk.results import Bulletin, announced
from tourney.desk.workspace import Desk
from tourney.language import _
from tourney.store import matches


def release(desk: Desk, slug: str, number: int) -> Receipt:
    with desk.writing() as sitting:
        check = sitting.crosscheck(slug)
        announced(check, number)
        matches.release(sitting.db, check.record.match, number)
    return Receipt(_("List {number} was read out. The hall screen may show it.", number=number))


def released(desk: Desk, slug: str) -> list[int]:
    """The numbers of the lists that were read out. The last one is on the hall screen."""
    with desk.reading() as sitting:
        return matches.released(sitting.db, sitting.frame(slug).match)


def showing(desk: Desk, slug: str) -> Bulletin | None:
    with desk.reading() as sitting:
        numbers = matches.released(sitting.db, sitting.frame(slug).match)
        return announced(sitting.crosscheck(slug), numbers[-1]) if numbers else None
