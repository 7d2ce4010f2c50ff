"""The club's name and logo, which head every document."""

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.exchange.pictures import logo_from
from tourney.exchange.upload import Upload
from tourney.language import _
from tourney.store import logo
from tourney_reports.documents import Letterhead


def letterhead_of(desk: Desk) -> Letterhead:
    with desk.reading() as tx:
        return Letterhead(tx.preferences.club, logo.load(tx.db))


def set_logo(desk: Desk, upload: Upload) -> Receipt:
    png = logo_from(upload)
    with desk.writing() as tx:
        logo.save(tx.db, png)
    return Receipt(_("The logo is saved."))


def remove_logo(desk: Desk) -> Receipt:
    with desk.writing() as tx:
        logo.save(tx.db, b"")
    return Receipt(_("The logo is removed."))
