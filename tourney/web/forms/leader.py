"""The forms of the leader's desk."""

from wtforms import HiddenField, StringField

from tourney.desk.core.transaction import new_id
from tourney.desk.referee.slips import TypedSlip
from tourney.domain.record.board import Move, Turn
from tourney.domain.record.scores import parse_known_points, parse_points
from tourney.domain.seeded_random import parse_seed
from tourney.domain.text import clean, parse_reason, parse_text
from tourney.games.common.moves import parse_letters, parse_move
from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.web.forms.fields import FIGURE, Choice, DeskForm, Id, Parsed, Whole, directions

_NO_WORD = "-"


class ActionForm(DeskForm):
    """A form of buttons, each of which names an action."""

    action = StringField()  # If it is about a slip, a space and the slip's key follow.


class DecisionForm(DeskForm):
    """The leader's decision on a word."""

    verdict = StringField()  # It holds "allow" or "refuse", a space, and the word.


class OpeningForm(DeskForm):
    """The two crossing words that open the board."""

    proposal = StringField()  # A proposal's button sends the four fields below in one.
    across = StringField(N_("Word across"))
    across_square = StringField(N_("Square"))
    down = StringField(N_("Word down"))
    down_square = StringField(N_("Square"))

    def moves(self) -> list[Move]:
        """Return the moves across and down, from the chosen proposal or else as they were typed."""
        fields = (self.across, self.across_square, self.down, self.down_square)
        parts = (self.proposal.data or "").split()
        texts = parts if len(parts) == len(fields) else [field.data or "" for field in fields]
        return [parse_move(texts[0], texts[1], "H"), parse_move(texts[2], texts[3], "V")]


class CallForm(DeskForm):
    """The letters of the next turn, as they came from the real bag."""

    letters = Parsed(N_("The letters from the bag"), parse_letters)
    queried = HiddenField()  # The letters that were queried. Sending them again confirms them.


class DrawForm(DeskForm):
    """The seed with which the next turn's letters are drawn on screen."""

    seed = Parsed(N_("Seed"), parse_seed, render_kw={"inputmode": "numeric"})


class PassOverForm(DeskForm):
    """The reason for laying a lesser slip, or no word at all, while a better slip stands."""

    key = HiddenField()  # This is the slip to lay. It is empty for no word.
    reason = Parsed(N_("Reason"), parse_reason)


class OverruleForm(DeskForm):
    """The leader's own score for a slip or a turn's top, with a reason."""

    score = Parsed(N_("Score"), parse_known_points, render_kw=FIGURE)
    reason = Parsed(N_("Reason"), parse_reason)


class SlipForm(DeskForm):
    """A slip that is handed in: a word, its square, and perhaps a reserve word."""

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
    allow = StringField()  # A button names an unlisted word here, to allow it before judging.

    @classmethod
    def of(cls, turn: Turn) -> "SlipForm":
        """Return the form for a new slip in this turn."""
        return cls("slip", key=new_id(), call=turn.call)

    def handed_in(self) -> TypedSlip:
        """Return the slip as it was typed. A dash means that the named player has no word."""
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
