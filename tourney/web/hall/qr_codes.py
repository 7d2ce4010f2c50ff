"""QR codes for a page."""

import segno
from markupsafe import Markup

from tourney.language import _


def qr_code(address: str) -> Markup:
    """Return an address as a picture that takes the size of its surroundings."""
    symbol = segno.make_qr(address)
    return Markup(symbol.svg_inline(light="#fff", omitsize=True, title=_("QR code")))
