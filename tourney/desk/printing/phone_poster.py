"""The poster that tells the cells how to hand in by phone."""

from tourney.desk import phrases
from tourney.domain.record.match import Match
from tourney.language import _
from tourney_reports.documents import Heading, Poster


def phone_poster(match: Match, address: str) -> Poster:
    steps = (
        _("Put one phone of your cell on the hall's wifi."),
        _("Scan this code with its camera, or type the address."),
        _("Type the secret that is at the top of your score sheet."),
        _("In each break, type the scores and hand them in."),
    )
    return Poster(Heading(_("Hand in by phone"), phrases.match_caption(match)), address, steps)
