"""What the hall may see. A list reaches it only once the secretary says that it was read out."""

from tourney.desk.answers import Receipt
from tourney.desk.results import Bulletin, announced
from tourney.desk.workspace import Desk
from tourney.language import _
from tourney.store import matches


def release(desk: Desk, slug: str, number: int) -> Receipt:
    with desk.writing(keeps_frames=True) as sitting:
        record = sitting.frame(slug)
        announced(record, number)
        matches.release(sitting.db, record.match, number)
    return Receipt(_("List {number} was read out. The hall screen may show it.", number=number))


def released(desk: Desk, slug: str) -> list[Bulletin]:
    """Oldest first."""
    with desk.reading() as sitting:
        record = sitting.frame(slug)
        return [announced(record, number) for number in matches.released(sitting.db, record.match)]
