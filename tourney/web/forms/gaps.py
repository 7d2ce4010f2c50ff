"""The closing page's questions about players who came late or left early."""

from collections.abc import Sequence

from flask import g
from wtforms import StringField

from tourney.desk import Receipt, phrases
from tourney.desk.lineup import attendance, missed_blocks
from tourney.desk.lineup.lineup_changes import lineup_revision
from tourney.domain.checking.problems import Problem
from tourney.domain.record.participation import Participation
from tourney.web.current import desk, is_club_evening, record
from tourney.web.forms.fields import DeskForm
from tourney.web.responses import attempt


class MissedForm(DeskForm):
    """The answer that a player missed some blocks. `action` has the key of the gap."""

    action = StringField()


class GapQuestions:
    """The gaps of the match in the address, with the forms that settle one or take that back."""

    def __init__(self) -> None:
        self.gaps = missed_blocks.gaps_in(record())
        self.missed = MissedForm("missed")
        self.undo = DeskForm("undo", revision=lineup_revision(record()))

    def answer(self) -> Receipt | None:
        """Act on the form that was sent, if it is one of these."""
        key = self.missed.action.data or ""
        receipt = attempt(self.missed, lambda: missed_blocks.settle(desk(), g.slug, key))
        receipt = receipt or attempt(
            self.undo, lambda: attendance.undo(desk(), g.slug, self.undo.seen)
        )
        self.undo.revision.data = lineup_revision(record())
        return receipt

    def other_problems(self, problems: Sequence[Problem]) -> list[Problem]:
        """Return the problems that are not about a gap."""
        asked = {(gap.player, block) for gap in self.gaps for block in gap.blocks}
        return [p for p in problems if (p.verdict.player, p.verdict.block) not in asked]

    @property
    def to_undo(self) -> Participation | None:
        """The outcome of the last change, if it made one player miss turns on a club evening.

        Such an evening may have neither Check-in nor Draw, where a change is otherwise undone.
        """
        last = record().last_change
        if not (is_club_evening() and last and len(last.subjects) == len(last.placed) == 1):
            return None
        return last.placed[0] if phrases.turns_played(last.placed[0]) else None
