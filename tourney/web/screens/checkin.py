"""The table at the door: checking players in by keyboard."""

from flask import g, request, url_for
from wtforms import StringField

from tourney.desk import Receipt
from tourney.desk.core.transaction import new_id
from tourney.desk.lineup import attendance, checkin
from tourney.desk.lineup.lineup_changes import lineup_revision
from tourney.desk.players import registry
from tourney.domain.players.directory import Directory
from tourney.domain.players.likeness import likeness
from tourney.domain.players.names import split_name
from tourney.domain.players.player import Player, search
from tourney.domain.text import clean
from tourney.games.game import Game
from tourney.language import N_, _
from tourney.refusal import NeedsInput, Refusal
from tourney.web.current import MatchBlueprint, desk, record
from tourney.web.forms.fields import DeskForm, Whole
from tourney.web.responses import Answer, attempt, done, is_confirmed, page
from tourney.web.screens.players import MOST_SHOWN, PlayerForm

blueprint = MatchBlueprint("checkin", Game)


class CheckInForm(DeskForm):
    """Enter sends the search alone; a button sends one of the other fields with it."""

    q = StringField(N_("Name or number, then Enter"))
    first_turn = Whole(N_("Plays from turn"), default="1")
    arrive = StringField()
    withdraw = StringField()
    action = StringField()


class WalkInForm(PlayerForm):
    first_turn = Whole(N_("Plays from turn"), default="1")


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    form = CheckInForm(q=request.args.get("q", ""), revision=lineup_revision(record()))
    if receipt := attempt(form, lambda: _act(form)):
        return done(receipt, url_for(".show"))
    form.revision.data = lineup_revision(record())
    candidates = _candidates()
    found = search(candidates, form.q.data) if form.q.data else candidates
    return page(
        "checkin/show.html",
        form=form,
        record=record(),
        players=found[:MOST_SHOWN],
        lookalikes=[]
        if found
        else [p for p in candidates if likeness(p.name, clean(form.q.data or ""))],
        more=max(0, len(found) - MOST_SHOWN),
    )


@blueprint.route("/walk-in", methods=["GET", "POST"])
def walk_in() -> Answer:
    first_name, last_name = split_name(clean(request.args.get("q", "")))
    form = WalkInForm(
        id=new_id(),
        first_name=first_name,
        last_name=last_name,
        guest=True,
        first_turn=request.args.get("first_turn", "1"),
    )
    if receipt := attempt(
        form,
        lambda: checkin.check_in_walk_in(
            desk(), g.slug, form.player(form.id.value), form.first_turn.value
        ),
    ):
        return done(receipt, url_for(".show"))
    return page("checkin/walk_in.html", form=form, match=record().match)


def _act(form: CheckInForm) -> Receipt:
    turn = form.first_turn.value
    if form.withdraw.data:
        return attendance.withdraw(desk(), g.slug, [form.withdraw.data], is_sure=is_confirmed())
    match form.action.data:
        case "everyone":
            return checkin.check_in_everyone(desk(), g.slug, turn, is_confirmed())
        case "nobody":
            return attendance.withdraw(desk(), g.slug, None, form.seen)
        case "undo":
            return attendance.undo(desk(), g.slug, form.seen)
    player = form.arrive.data or _the_one(clean(form.q.data or "")).id
    return checkin.check_in_at_the_door(desk(), g.slug, player, turn)


def _candidates() -> list[Player]:
    present = record().lineup.places
    return [p for p in registry.everyone(desk()) if not p.retired or p.id in present]


def _the_one(query: str) -> Player:
    if not query:
        raise Refusal(_("Type a name or a number first."))
    candidates = _candidates()
    directory = Directory(candidates, registry.spellings(desk()))
    found = directory.numbered(query) or directory.named(query)
    # Part of a number is too easily someone else's.
    if not found and not query.isdigit():
        found = search(candidates, query)
    if not found:
        raise Refusal(_("Nobody was found for “{query}”.", query=query))
    if len(found) > 1:
        raise NeedsInput(_("Several players fit “{query}”. Choose with ↓ and Enter.", query=query))
    return found[0]
