"""The forms of the leader's desk."""

from wtforms import HiddenField, StringField

from tourney.desk.core.transaction import new_id
from tourney.desk.referee.slips import TypedSlip
from tourney.domain.record.board import Move, Turn
from tourney.domain.record.scores import parse_known_points, parse_points
from tourney.domain.seeded_random import parse_seed
from tourney.domain.text import clean, parse_reason, parse_text
from tourney.games.common.moves import parse_move
from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.web.forms.fields import FIGURE, Choice, DeskForm, Id, Parsed, Whole, directions

_NO_WORD = "-"


class ActionForm(DeskForm):
    action = StringField()  # and after a space, the slip that it is about


class DecisionForm(DeskForm):
    verdict = StringField()  # allow or refuse, and after a space the word


class OpeningForm(DeskForm):
    proposal = StringField()  # the four fields below in one, from a button
    across = StringField(N_("Word across"))
    across_square = StringField(N_("Square"))
    down = StringField(N_("Word down"))
    down_square = StringField(N_("Square"))

    def moves(self) -> list[Move]:
        fields = (self.across, self.across_square, self.down, self.down_square)
        parts = (self.proposal.data or "").split()
        texts = parts if len(parts) == len(fields) else [it.data or "" for it in fields]
        return [parse_move(texts[0], texts[1], "H"), parse_move(texts[2], texts[3], "V")]


class CallForm(DeskForm):
    letters = StringField(N_("The letters from the bag"))
    seed = Parsed(N_("Seed"), parse_seed, render_kw={"inputmode": "numeric"})
    action = StringField()
    queried = HiddenField()  # the letters that were asked about; sending them again confirms them


class OverruleForm(DeskForm):
    score = Parsed(N_("Score"), parse_known_points, render_kw=FIGURE)
    reason = Parsed(N_("Reason"), parse_reason)


class SlipForm(DeskForm):
    key = Id()
    call = Whole("", lowest=0, widget=Id.widget)
    word = StringField(N_("Word"))
    square = StringField(N_("Square"))
    direction = Choice(N_("Direction"), choices=directions)
    who = Parsed(N_("Player (optional)"), parse_text)
    reserve = StringField(N_("Reserve word"))
    reserve_square = StringField(N_("Square"))
    reserve_direction = Choice(N_("Direction"), choices=directions)
    bonus = Parsed(N_("Courtyard"), parse_points, render_kw=FIGURE)

    @classmethod
    def of(cls, turn: Turn) -> "SlipForm":
        return cls("slip", key=new_id(), call=turn.call)

    def handed_in(self) -> TypedSlip:
        word, reserve = clean(self.word.data or ""), clean(self.reserve.data or "")
        if not word or (word == _NO_WORD and not self.who.value):
            raise Refusal(_("Type the word. For a player without one, type a dash."))
        return TypedSlip(
            self.key.value,
            self.call.value,
            self.who.value,
            None
            if word == _NO_WORD
            else parse_move(word, self.square.data or "", self.direction.data),
            parse_move(reserve, self.reserve_square.data or "", self.reserve_direction.data)
            if reserve
            else None,
            self.bonus.value or 0,
        )
