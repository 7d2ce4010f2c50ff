"""Mending the line-up around one player: a swap, a move, leaving early, a replacement."""

from flask import g, url_for

from tourney.desk.lineup import attendance, checkin, seating
from tourney.desk.lineup.lineup_changes import lineup_revision
from tourney.desk.players import registry
from tourney.domain.record.lineup import FULL_CELL
from tourney.domain.text import parse_whole
from tourney.games.cell_game import CellGame
from tourney.language import N_
from tourney.web.current import MatchBlueprint, desk, record
from tourney.web.forms.fields import FIGURE, Choice, DeskForm, Parsed, Whole
from tourney.web.responses import Answer, attempt, done, page

blueprint = MatchBlueprint("lineup", CellGame)


class SwapForm(DeskForm):
    other = Choice(N_("Swap with"))
    turn = Whole(N_("From turn"))


class MoveForm(DeskForm):
    cell = Whole(N_("To cell"))
    chair = Parsed(
        N_("Chair"),
        lambda text: parse_whole(text, 1, FULL_CELL) if text.strip() else None,
        render_kw=FIGURE,
    )
    turn = Whole(N_("From turn"))


class LeaveForm(DeskForm):
    turn = Whole(N_("Last turn played"))


class LateForm(DeskForm):
    turn = Whole(N_("Plays from turn"))


class SubstituteForm(DeskForm):
    newcomer = Choice(N_("Replaced by"))
    turn = Whole(N_("From turn"))


@blueprint.route("/<player_id>", methods=["GET", "POST"])
def show(player_id: str) -> Answer:
    match, places = record(), record().lineup.places
    player = match.entrant(player_id)
    place = places[player_id]
    # Once play has begun, only the secretary knows which turn it is.
    turn = "" if match.has_scores else "1"
    swap = SwapForm(prefix="swap", turn=turn, revision=lineup_revision(match))
    move = MoveForm(prefix="move", turn=turn)
    late = LateForm(prefix="late", turn=place.first_turn)
    leave = LeaveForm(prefix="leave", turn=place.last_turn)
    sub = SubstituteForm(prefix="substitute", turn=turn)
    swap.other.offer(other for other in match.entrants if other != player)
    sub.newcomer.offer(p for p in registry.everyone(desk()) if not (p.retired or p.id in places))

    at = (desk(), g.slug, player_id)
    if receipt := (
        attempt(swap, lambda: seating.swap(*at, swap.other.data, swap.turn.value, swap.seen))
        or attempt(
            move, lambda: seating.move(*at, move.cell.value, move.turn.value, move.chair.value)
        )
        or attempt(late, lambda: checkin.check_in(desk(), g.slug, [player_id], late.turn.value))
        or attempt(leave, lambda: attendance.leave(*at, leave.turn.value))
        or attempt(sub, lambda: attendance.substitute(*at, sub.newcomer.data, sub.turn.value))
    ):
        return done(receipt, url_for("draw.show"))
    swap.revision.data = lineup_revision(match)
    forms = {"swap": swap, "move": move, "late": late, "leave": leave, "substitute": sub}
    return page("lineup/show.html", record=match, player=player, place=place, **forms)
