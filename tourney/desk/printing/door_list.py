"""The list of sign-ups that lies at the door."""

from collections.abc import Sequence

from tourney.desk import phrases
from tourney.desk.lineup.sign_ups import SignUp
from tourney.desk.printing.columns import player_columns
from tourney.desk.rendering import report
from tourney.domain.record.match import Match
from tourney.language import _, ngettext
from tourney_reports.documents import Column, Heading, Report, Table

_SPARE_LINES = 5  # These are for people who come without having signed up.


def door_list(match: Match, sign_ups: Sequence[SignUp], is_for_paper: bool = True) -> Report:
    """Return the sign-ups by surname, with a box to tick for present and one for paid."""
    number, name, club, category = player_columns()
    columns = (name, number, club, category, Column(_("Present"), 9), Column(_("Paid"), 9))
    rows = [
        (
            sign_up.player.filed_name,
            sign_up.player.number,
            sign_up.player.club,
            sign_up.player.category,
            _("yes") * sign_up.is_here,
            _("yes") * sign_up.has_paid,
        )
        for sign_up in sign_ups
    ]
    rows += [("", "", "", "", "", "")] * (_SPARE_LINES if is_for_paper else 0)
    count = ngettext("{n} sign-up", "{n} sign-ups", len(sign_ups))
    heading = Heading(_("Door list"), phrases.match_caption(match), footer=count)
    return report(heading, Table(_("Sign-ups"), columns, tuple(rows), ruled=True))
