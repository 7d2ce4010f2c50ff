"""The leader's desk: one turn at a time, beside the board."""

from flask import g, request, url_for

from tourney.desk import Receipt
from tourney.desk.printing.malino import board_picture, explanation
from tourney.desk.referee import board, slips, thinking, words
from tourney.domain.record.board import Turn
from tourney.domain.seeded_random import parse_seed
from tourney.games.common.clock import Press
from tourney.games.common.moves import parse_letters
from tourney.games.common.words import parse_word
from tourney.games.malino import letters, opening
from tourney.games.malino.game import Malino
from tourney.games.malino.scoring import board_of
from tourney.language import _
from tourney.refusal import NeedsInput
from tourney.web.current import MatchBlueprint, desk, number_in_query, record
from tourney.web.forms.leader import (
    ActionForm,
    CallForm,
    DecisionForm,
    OpeningForm,
    OverruleForm,
    SlipForm,
)
from tourney.web.responses import Answer, attempt, done, page

blueprint = MatchBlueprint("leader", Malino)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    """Show the open turn, or the one asked for; else the opening, or the call for letters."""
    if not record().board_game.opening:
        return _opening_page()
    number = number_in_query("turn")
    turn = record().board_game.open_turn if number is None else record().board_game.turn(number)
    return _turn_page(turn) if turn else _call_page()


def _opening_page() -> Answer:
    form, dictionary = (
        OpeningForm("open", revision=board.revision(record())),
        words.current_dictionary(desk()),
    )
    seed = parse_seed(request.args["seed"]) if request.args.get("seed") else None
    if receipt := attempt(
        form, lambda: board.open_game(desk(), g.slug, form.moves(), form.seen, seed)
    ):
        return done(receipt, url_for(".show"))
    drawn = parse_letters(request.args["letters"]) if request.args.get("letters") else ""
    if seed is not None:
        drawn = board.opening_letters(record().match.board_rules, seed)
    used, proposals = (
        opening.proposals(drawn.replace("?", ""), dictionary.index) if drawn else ("", [])
    )
    return _page(
        "leader/opening.html",
        form=form,
        used=used,
        proposals=proposals,
        seed=board.seed_of(record()) if seed is None else seed,
        picture=board_picture([]),
    )


def _call_page() -> Answer:
    revision, played = board.revision(record()), record().board_game
    form = CallForm("call", revision=revision, seed=board.seed_of(record()))
    actions = ActionForm("act", revision=revision)

    def call() -> Receipt:
        typed = None if form.action.data == "draw" else parse_letters(form.letters.data or "")
        is_sure = form.queried.data == typed
        return board.call(desk(), g.slug, typed, form.seed.value, form.seen, is_sure)

    if receipt := attempt(form, call) or attempt(actions, lambda: _act(actions)):
        return done(receipt, url_for(".show"))
    if isinstance(g.get("refusal"), NeedsInput):
        form.queried.data = parse_letters(form.letters.data or "")
    return _page(
        "leader/call.html",
        form=form,
        actions=actions,
        due=letters.due(played, record().match.board_rules),
        picture=board_picture(played.moves_before(len(played.turns) + 1)),
        best=_best_moves(played.turns[-1]) if played.turns else None,
    )


def _turn_page(turn: Turn) -> Answer:
    revision, key = board.revision(record()), request.args.get("slip", "")
    form, actions = SlipForm.of(turn), ActionForm("act", revision=revision)
    overrule, decision = OverruleForm("overrule", revision=revision), DecisionForm("decide")
    here = url_for(".show", turn=turn.number, slip=key or None)

    def overruled() -> Receipt:
        score, reason = overrule.score.value, overrule.reason.value
        if key:
            return slips.overrule(desk(), g.slug, key, score, reason)
        return board.overrule_top(desk(), g.slug, turn.number, score, reason, overrule.seen)

    def decided() -> Receipt:
        verdict, _space, word = (decision.verdict.data or "").partition(" ")
        return slips.decide_word(desk(), g.slug, turn.number, parse_word(word), verdict == "allow")

    if slip := attempt(form, lambda: slips.hand_in(desk(), g.slug, form.handed_in())):
        return done(Receipt(""), url_for(".show", turn=turn.number, slip=slip.key))
    if receipt := attempt(actions, lambda: _act(actions)):
        stays = (actions.action.data or "").startswith("strike")
        return done(receipt, url_for(".show", turn=turn.number if stays else None))
    if receipt := attempt(overrule, overruled) or attempt(decision, decided):
        return done(receipt, here)

    dictionary, before = (
        words.current_dictionary(desk()),
        record().board_game.moves_before(turn.number),
    )
    chosen = record().standing_slips.get(key)
    chosen = chosen if chosen and chosen.call == turn.call else None
    judgements = slips.judgements_of(record(), chosen, dictionary.lexicon) if chosen else []
    if isinstance(refusal := g.get("refusal"), slips.ZeroScore):
        chosen, judgements = None, refusal.judgements
    shown = judgements[-1].move if judgements else turn.move
    return _page(
        "leader/turn.html",
        turn=turn,
        form=form,
        actions=actions,
        overrule=overrule,
        decision=decision,
        slips=slips.best_first(record(), turn),
        chosen=chosen,
        judgements=[
            (judgement, explanation(judgement, board_of(before))) for judgement in judgements
        ],
        picture=board_picture([*before, *filter(None, [shown])]),
        best=_best_moves(turn),
    )


def _act(form: ActionForm) -> Receipt:
    action, _space, key = (form.action.data or "").partition(" ")
    if action in [*Press]:
        return thinking.press(desk(), g.slug, Press(action))
    if action == "lay":
        return board.lay(desk(), g.slug, key, form.seen)
    if action == "strike":
        return slips.strike(desk(), g.slug, key)
    if action == "take-back":
        return board.take_back(desk(), g.slug, form.seen)
    return Receipt(_("Nothing changed."))


def _best_moves(turn: Turn) -> object:
    return thinking.best_of(
        record(), turn, words.current_dictionary(desk()), thinking.clock_of(desk(), g.slug)
    )


def _page(template: str, **context: object) -> Answer:
    clock = thinking.clock_of(desk(), g.slug)
    return page(
        template,
        record=record(),
        dictionary=words.current_dictionary(desk()),
        clock=clock,
        **context,
    )
