"""The scorer's pad for Rondo."""

from flask import g, request, url_for
from wtforms import BooleanField, FieldList, SelectField, StringField

from tourney.desk import Receipt, nothing_changed, revision_of
from tourney.desk.printing import table_games
from tourney.desk.referee import rondo, words
from tourney.desk.referee.tables import TableAddress, UnlistedWord, revision
from tourney.desk.rounds import table_rulings
from tourney.domain.record.absences import absent_from
from tourney.domain.text import clean, parse_whole
from tourney.games.common.clock import Press
from tourney.games.rondo import holder as rules
from tourney.games.rondo.game import Rondo
from tourney.games.rondo.plays import RondoTerms
from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.web.current import MatchBlueprint, desk, record
from tourney.web.forms.absence import AbsenceForm
from tourney.web.forms.fields import FIGURE, ButtonForm, DeskForm, Parsed
from tourney.web.forms.leader import ActionForm
from tourney.web.responses import Answer, attempt, done, page

blueprint = MatchBlueprint("rondo", Rondo)


class StartForm(DeskForm):
    """The terms of a game, and what each player shows to decide who starts."""

    shown = FieldList(Parsed("", rules.parse_holder))
    youngest = SelectField(N_("Who is the youngest?"), validate_choice=False)
    laps = Parsed(
        N_("Turns each (optional)"),
        lambda text: parse_whole(text, 1, 99) if clean(text) else None,
        render_kw=FIGURE,
    )
    teams = BooleanField(N_("Teams of two, who sit opposite each other"))
    beginners = BooleanField(N_("Beginners: one card a turn may lie face down as a wipe card"))
    agreed = BooleanField(N_("The players accept words that the list lacks"))


class TurnForm(DeskForm):
    """One turn: the holder as the player left it, and the number of swaps."""

    holder = Parsed(N_("The whole holder"), rules.parse_holder)
    swaps = Parsed(N_("Swaps"), rules.parse_swaps, render_kw=FIGURE)
    agreed = BooleanField(N_("The players accept words that the list lacks"))
    action = StringField()


@blueprint.route("/<int:number>/<int:table_number>", methods=["GET", "POST"])
def show(number: int, table_number: int) -> Answer:
    match, table = record().match, record().schedule.table(number, table_number)
    seen, absent = revision(record(), table), absent_from(record(), table)
    chairs = {player: chair for chair, player in enumerate(table.players)}
    start = StartForm("start", revision=seen, shown=[""] * len(chairs))
    start.youngest.choices = {"": "–"} | {p: record().labels[p] for p in chairs if p not in absent}
    ruled = revision_of(table_rulings.evidence(record(), table))
    absence = AbsenceForm("absent", revision=ruled)
    # The clock's buttons are in the turn's form, and hand its typing on to the next page.
    typed = {name: request.args.get(name) for name in ("holder", "swaps")}
    turn, actions = TurnForm("turn", revision=seen, data=typed), ActionForm("act", revision=seen)
    button = ButtonForm("clock", revision=seen)

    def address(form: DeskForm) -> TableAddress:
        return TableAddress(g.slug, number, table_number, form.seen)

    def started() -> Receipt:
        terms = RondoTerms(
            teams=start.teams.data, beginners=start.beginners.data, laps=start.laps.value
        )
        shown, youngest = [field.value for field in start.shown], chairs.get(start.youngest.data)
        return rondo.start(desk(), address(start), terms, shown, youngest, start.agreed.data)

    if button.is_submitted():
        if receipt := attempt(button, lambda: _act(address(button), button.pressed.data or "")):
            return done(
                receipt,
                url_for(
                    ".show",
                    number=number,
                    table_number=table_number,
                    holder=turn.holder.data or None,
                    swaps=turn.swaps.data or None,
                ),
            )
    elif receipt := (
        attempt(start, started)
        or attempt(turn, lambda: _play(address(turn), turn))
        or attempt(absence, lambda: absence.rule(table))
        or attempt(actions, lambda: _act(address(actions), actions.action.data or ""))
    ):
        return done(receipt, request.path)
    start.revision.data = turn.revision.data = actions.revision.data = button.revision.data = seen
    position, values = rules.Position.at(table, absent), match.table_rules.values
    return page(
        "rounds/rondo.html",
        record=record(),
        table=table,
        position=position,
        can_agree=isinstance(g.get("refusal"), UnlistedWord),
        cards=[(card, rules.value_of(card, values)) for card in rules.cards_in(position.holder)],
        can_team_up=rondo.can_team_up(table, absent),
        absent=absent,
        absence=absence,
        clock=rondo.clock_of(desk(), match, table),
        explanation=table_games.rondo_explanation(table, values) if table.turns else [],
        remarks=(words.current_dictionary(desk()).source, Rondo().house_rules(match.table_rules)),
        start=start,
        turn=turn,
        actions=actions,
        button=button,
    )


def _play(address: TableAddress, form: TurnForm) -> Receipt:
    skips = form.action.data == "skip"
    if not (skips or clean(form.holder.data or "")):
        raise Refusal(_("Type the holder, or a dash for no word."))
    holder = "" if skips else form.holder.value
    return rondo.play(desk(), address, holder, form.swaps.value, form.agreed.data)


def _act(address: TableAddress, action: str) -> Receipt:
    if action in [*Press]:
        return rondo.press(desk(), address, Press(action))
    if action == "finish":
        return rondo.finish(desk(), address)
    return rondo.undo(desk(), address) if action == "undo" else nothing_changed()
