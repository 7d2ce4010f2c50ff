"""The referee's screen for one table of Woordspel."""

from flask import g, request
from wtforms import BooleanField, FieldList, StringField

from tourney.desk import Receipt
from tourney.desk.lineup.seating import seed_or_new
from tourney.desk.printing import table_games
from tourney.desk.referee import woordspel, words
from tourney.desk.referee.tables import TableAddress, UnlistedWord, revision
from tourney.domain.text import clean
from tourney.games.common.moves import parse_letters, parse_move
from tourney.games.common.replays import PASS
from tourney.games.woordspel.game import Woordspel
from tourney.games.woordspel.position import Position
from tourney.games.woordspel.scoring import value_of
from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.web.current import MatchBlueprint, desk, record
from tourney.web.forms.fields import Choice, DeskForm, Parsed, directions
from tourney.web.responses import Answer, attempt, done, page
from tourney.web.screens.draw import DrawForm

blueprint = MatchBlueprint("woordspel", Woordspel)


def _parse_rack(text: str) -> str:
    return clean(text) and parse_letters(text)


class StartForm(DrawForm):
    """The start of a game, with real tiles or with tiles that Tourney deals."""

    action = StringField()


class TurnForm(DeskForm):
    """One turn: a word and its square, or a pass."""

    word = StringField(N_("Word"))
    square = StringField(N_("Square"))
    direction = Choice(N_("Direction"), choices=directions)
    rack = Parsed(N_("Rack (optional)"), _parse_rack)
    agreed = BooleanField(N_("The players accept words that the list lacks"))
    action = StringField()


class LeftForm(DeskForm):
    """The letters that are left on each rack at the end."""

    racks = FieldList(Parsed("", _parse_rack))


@blueprint.route("/<int:number>/<int:table_number>", methods=["GET", "POST"])
def show(number: int, table_number: int) -> Answer:
    table, rules = record().schedule.table(number, table_number), record().match.table_rules
    position, seen = Position.at(table), revision(record(), table)
    start, turn = StartForm("start", revision=seen), TurnForm("turn", revision=seen)
    left = LeftForm("left", revision=seen, racks=[position.rack(side) or "" for side in (0, 1)])
    undo = DeskForm("undo", revision=seen)

    def address(form: DeskForm) -> TableAddress:
        return TableAddress(g.slug, number, table_number, form.seen)

    def started() -> Receipt:
        seed = seed_or_new(start.seed.value) if start.action.data == "deal" else None
        return woordspel.start(desk(), address(start), seed)

    def finished() -> Receipt:
        return woordspel.finish(desk(), address(left), [field.value for field in left.racks])

    if receipt := (
        attempt(start, started)
        or attempt(turn, lambda: _play(address(turn), turn))
        or attempt(left, finished)
        or attempt(undo, lambda: woordspel.undo(desk(), address(undo)))
    ):
        return done(receipt, request.path)
    forms = {"start": start, "turn": turn, "left": left, "undo": undo}
    for form in forms.values():
        form.revision.data = seen
    return page(
        "rounds/woordspel.html",
        record=record(),
        table=table,
        position=position,
        can_agree=isinstance(g.get("refusal"), UnlistedWord),
        value_of=value_of,
        picture=table_games.woordspel_picture(table, rules.layout),
        explanation=table_games.woordspel_explanation(table, rules.layout) if table.turns else [],
        remarks=(words.current_dictionary(desk()).source, Woordspel().house_rules(rules)),
        **forms,
    )


def _play(address: TableAddress, form: TurnForm) -> Receipt:
    word = PASS if form.action.data == "pass" else clean(form.word.data or "")
    if not word:
        raise Refusal(_("Type the word, or a dash for a pass."))
    move = None if word == PASS else parse_move(word, form.square.data or "", form.direction.data)
    return woordspel.play(desk(), address, move, form.rack.value, form.agreed.data)
