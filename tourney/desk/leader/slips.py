"""Judging slips. A slip keeps the score that it was given, whatever list another laptop has."""

from dataclasses import dataclass, replace

from tourney.desk import words
from tourney.desk.answers import Receipt
from tourney.desk.workspace import Desk, Sitting, require_open
from tourney.domain.board import Move, Slip, Turn
from tourney.domain.directory import Directory
from tourney.domain.record import MatchRecord
from tourney.domain.slips import slip_scores
from tourney.domain.text import parse_reason
from tourney.games.malino.scoring import Judgement, board_of, judge
from tourney.games.words import Lexicon
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import journals


@dataclass(frozen=True)
class HandedIn:
    """`who` is a number or a name, or empty. The form carries the key, so twice makes one."""

    key: str
    call: int
    who: str
    move: Move | None
    reserve: Move | None = None
    bonus: int = 0


class Worthless(Refusal):
    """A move that scores 0 and is nobody's. It is shown, but there is nothing to keep."""

    def __init__(self, judgements: list[Judgement]) -> None:
        details = [f"{it.move}: {fault}" for it in judgements for fault in it.faults]
        super().__init__(_("This scores 0."), details)
        self.judgements = judgements


def judgements_of(record: MatchRecord, slip: Slip | HandedIn, lexicon: Lexicon) -> list[Judgement]:
    """Of the word; and if that fails, of the reserve word."""
    turn, judgements = _turn_of(record, slip.call), list[Judgement]()
    board, rules = board_of(record.game.moves_before(turn.number)), record.match.board_rules
    for move in filter(None, (slip.move, slip.reserve)):
        if all(it.faults for it in judgements):
            judgements.append(judge(board, turn.letters, move, lexicon, rules, slip.bonus))
    return judgements


def score_of(record: MatchRecord, slip: Slip) -> int:
    """With the rule of three."""
    if not slip.player:
        return slip.score
    return slip_scores(record.slips_by_player[slip.player])[_turn_of(record, slip.call).number]


def best_first(record: MatchRecord, turn: Turn) -> list[tuple[Slip, int]]:
    """The highest score, then the most letters. Between equals the leader chooses."""
    scored = [
        (it, score_of(record, it)) for it in record.standing_slips.values() if it.call == turn.call
    ]
    return sorted(scored, key=lambda it: (-it[1], -it[0].laid))


def hand_in(desk: Desk, slug: str, handed: HandedIn) -> Slip:
    """A player has one slip a turn, so typing another replaces it."""
    with desk.writing() as sitting:
        record = require_open(sitting.frame(slug))
        turn, player = _turn_of(record, handed.call), _player(record, handed.who)
        if player and turn.number not in record.lineup.places[player].turns(record.match.turns):
            name = record.labels[player]
            raise Refusal(_("{player} did not play turn {turn}.", player=name, turn=turn.number))
        old = record.slips_by_player.get(player, {}).get(turn.number)
        blank = Slip(
            old.key if old else handed.key,
            turn.call,
            player,
            handed.move,
            handed.reserve,
            0,
            0,
            False,
            sitting.stamp,
            handed.bonus,
        )
        lexicon = words.dictionary(sitting).lexicon
        slip = _judged(record, blank, lexicon)
        if not (player or slip.score):
            raise Worthless(judgements_of(record, slip, lexicon))
        _save(sitting, record, [slip])
    return slip


def overrule(desk: Desk, slug: str, key: str, score: int, reason: str) -> Receipt:
    with desk.writing() as sitting:
        record = require_open(sitting.frame(slug))
        _save(
            sitting, record, [replace(record.slip(key), score=score, reason=parse_reason(reason))]
        )
    return Receipt(_("The slip scores {score}.", score=score))


def strike(desk: Desk, slug: str, key: str) -> Receipt:
    with desk.writing() as sitting:
        record = require_open(sitting.frame(slug))
        _save(sitting, record, [replace(record.slip(key), struck=True)])
    return Receipt(_("The slip is struck out."))


def decide_word(desk: Desk, slug: str, turn: int, word: str, allowed: bool) -> Receipt:
    """The slips of that turn are judged again, but for those that the leader overruled."""
    with desk.writing() as sitting:
        record = require_open(sitting.frame(slug))
        occasion = f"{record.match.name}, " + _("Turn {n}", n=turn).lower()
        dictionary = words.record_decision(sitting, word, allowed, occasion)
        slips = [
            slip for slip, _score in best_first(record, record.game.turn(turn)) if not slip.reason
        ]
        _save(sitting, record, [_judged(record, slip, dictionary.lexicon) for slip in slips])
    return Receipt(dictionary.verdict(word))


def _judged(record: MatchRecord, slip: Slip, lexicon: Lexicon) -> Slip:
    """If both words fail, no fallback is spent."""
    judgements = judgements_of(record, slip, lexicon)
    if not judgements or judgements[-1].faults:
        return replace(slip, score=0, laid=0, fell_back=False)
    last = judgements[-1]
    return replace(slip, score=last.score, laid=last.laid, fell_back=last.move != slip.move)


def _save(sitting: Sitting, record: MatchRecord, slips: list[Slip]) -> None:
    def is_news(slip: Slip) -> bool:
        old = record.standing_slips.get(slip.key)
        return old is None or replace(slip, stamp=old.stamp) != old

    news = [replace(slip, stamp=sitting.stamp) for slip in slips if is_news(slip)]
    journals.append(sitting.db, record.match, news)


def _turn_of(record: MatchRecord, call: int) -> Turn:
    if turn := next((turn for turn in record.game.turns if turn.call == call), None):
        return turn
    raise Refusal(_("The game has moved on meanwhile. Look at it again, and then decide."))


def _player(record: MatchRecord, who: str) -> str:
    if not who:
        return ""
    entrants = Directory(record.entrants)
    is_number = who.isdigit() or entrants.numbered(who)
    return (entrants.one_numbered(who) if is_number else entrants.one_named(who)).id
