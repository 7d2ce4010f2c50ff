"""The buttons that say who did not come to a table, on its papers' page and on Rondo's pad."""

from flask import g
from wtforms import StringField

from tourney.desk import Receipt
from tourney.desk.referee.tables import TableAddress
from tourney.desk.rounds import table_rulings
from tourney.domain.record.rounds import GameTable
from tourney.web.current import desk
from tourney.web.forms.fields import DeskForm
from tourney.web.responses import is_confirmed


class AbsenceForm(DeskForm):
    """Who did not come. `action` has their ids with spaces between, and `came` takes one back."""

    action = StringField()
    came = StringField()

    def rule(self, table: GameTable) -> Receipt:
        """Record what the button that was pressed says about this table."""
        address = TableAddress(g.slug, table.round_number, table.number, self.seen)
        if self.came.data:
            return table_rulings.came_after_all(desk(), address, self.came.data)
        absent = (self.action.data or "").split()
        return table_rulings.did_not_come(desk(), address, absent, is_confirmed())
