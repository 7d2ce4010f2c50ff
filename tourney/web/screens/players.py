"""The registry."""

from dataclasses import asdict

from flask import Blueprint, request
from wtforms import BooleanField

from tourney.desk import registry, revision_of
from tourney.desk.workspace import new_id
from tourney.domain.players import Player, parse_number, parse_strength, search
from tourney.domain.text import parse_text
from tourney.language import N_, _, numeral
from tourney.web.fields import DeskForm, File, Id, Parsed, required
from tourney.web.visit import Answer, attempt, desk, done, page

blueprint = Blueprint("players", __name__, url_prefix="/players")

MOST_SHOWN = 200


class PlayerForm(DeskForm):
    id = Id()
    first_name = Parsed(N_("First name"), parse_text)
    last_name = Parsed(N_("Last name"), required(parse_text))
    number = Parsed(
        N_("Member number"), parse_number, description=N_("Left empty, it gets a temporary one.")
    )
    club = Parsed(N_("Club"), parse_text)
    category = Parsed(N_("Category"), parse_text)
    strength = Parsed(
        N_("Strength"), parse_strength, description=N_("Any scale; higher is stronger.")
    )
    guest = BooleanField(N_("Guest, not a member"))
    retired = BooleanField(
        N_("Retired"), description=N_("Cannot be checked in any more. All results are kept.")
    )

    def player(self, player_id: str) -> Player:
        return Player(
            id=player_id,
            number=self.number.value,
            first_name=self.first_name.value,
            last_name=self.last_name.value,
            club=self.club.value,
            category=self.category.value,
            strength=self.strength.value,
            guest=self.guest.data,
            retired=self.retired.data,
        )


class MemberListForm(DeskForm):
    file = File(N_("Member list (Excel or CSV)"), accept=".xlsx,.csv,.tsv,.txt")


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    form = MemberListForm()
    if receipt := attempt(form, lambda: registry.import_players(desk(), form.file.upload)):
        return done(receipt, ".show")
    everyone, query = registry.everyone(desk()), request.args.get("q", "")
    found = search(everyone, query) if query else everyone
    return page(
        "players/show.html",
        form=form,
        query=query,
        total=len(everyone),
        players=found[:MOST_SHOWN],
        more=max(0, len(found) - MOST_SHOWN),
    )


@blueprint.route("/new", methods=["GET", "POST"])
def add() -> Answer:
    form = PlayerForm(id=new_id())
    if receipt := attempt(
        form, lambda: registry.save_player(desk(), form.player(form.id.value), form.seen)
    ):
        return done(receipt, ".add")
    return page("players/form.html", form=form, title=_("New player"), is_new=True)


@blueprint.route("/<player_id>", methods=["GET", "POST"])
def edit(player_id: str) -> Answer:
    stored = registry.find(desk(), player_id)
    written = {"strength": numeral(stored.strength), "revision": revision_of(stored)}
    form = PlayerForm(data=asdict(stored) | written)
    if receipt := attempt(
        form, lambda: registry.save_player(desk(), form.player(player_id), form.seen)
    ):
        return done(receipt, ".show")
    return page("players/form.html", form=form, title=stored.full_label, is_new=False)
