"""Judging slips. A slip keeps the score that it was given, whatever list another laptop has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tourney.desk import phrases
from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.desk.core.transaction import Transaction, require_open
from tourney.desk.referee import words
from tourney.domain.checking.slips import slip_scores
from tourney.domain.players.directory import Directory
from tourney.domain.players.player import Player, search
from tourney.domain.players.typed_names import is_another_name
from tourney.domain.record.board import Move, Slip, Turn
from tourney.domain.record.outline import MatchOutline
from tourney.domain.text import fold, parse_reason
from tourney.games.common.words import Lexicon
from tourney.games.malino.scoring import Judgement, board_of, judge
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import journals


@dataclass(frozen=True)
class TypedSlip:
    """A slip as the leader typed it, before it is judged.

    `who` is a player's number or name, or empty. The form carries `key`, so sending it twice makes
    only one slip.
    """

    key: str
    call: int
    who: str
    move: Move | None
    reserve: Move | None = None
    bonus: int = 0


class ZeroScore(Refusal):
    """A refusal of a slip that scores 0 and names no player. It is shown, but not kept."""

    def __init__(self, judgements: list[Judgement]) -> None:
        details = [f"{judged.move}: {fault}" for judged in judgements for fault in judged.faults]
        super().__init__(_("This scores 0."), details)
        self.judgements = judgements


class UnknownPlayer(Refusal):
    """A refusal of a slip whose player is not found, or could be more than one person."""


def judgements_of(
    record: MatchOutline, slip: Slip | TypedSlip, lexicon: Lexicon
) -> list[Judgement]:
    """Judge a slip's word and, if that fails, its reserve word."""
    turn, judgements = _turn_of(record, slip.call), list[Judgement]()
    board, rules = board_of(record.board_game.moves_before(turn.number)), record.match.board_rules
    for move in filter(None, (slip.move, slip.reserve)):
        if all(earlier.faults for earlier in judgements):
            judgements.append(judge(board, turn.letters, move, lexicon, rules, slip.bonus))
    return judgements


def score_of(record: MatchOutline, slip: Slip) -> int:
    """Return what a slip counts for, given that a player may fall back only three times."""
    if not slip.player:
        return slip.score
    return slip_scores(record.slips_by_player[slip.player])[_turn_of(record, slip.call).number]


def best_first(record: MatchOutline, turn: Turn) -> list[tuple[Slip, int]]:
    """Return a turn's slips with their scores: highest first, and then most letters laid.

    Between slips that are still equal, the leader chooses.
    """
    scored = [
        (slip, score_of(record, slip))
        for slip in record.valid_slips.values()
        if slip.call == turn.call
    ]
    return sorted(scored, key=lambda pair: (-pair[1], -pair[0].laid))


def hand_in(desk: Desk, slug: str, handed: TypedSlip) -> Slip:
    """Judge and store a slip. A player has one slip a turn, so another strikes out the first."""
    with desk.writing() as tx:
        record = require_open(tx.outline(slug))
        turn, player = _turn_of(record, handed.call), _player_id(record, handed.who)
        if player and turn.number not in record.lineup.participations[player].turns(
            record.match.turns
        ):
            name = record.labels[player]
            raise Refusal(_("{player} did not play turn {turn}.", player=name, turn=turn.number))
        old = record.slips_by_player.get(player, {}).get(turn.number)
        blank = Slip(
            handed.key,
            turn.call,
            player,
            handed.move,
            handed.reserve,
            0,
            0,
            False,
            tx.stamp,
            handed.bonus,
        )
        lexicon = words.dictionary(tx).lexicon
        slip = _judged(record, blank, lexicon)
        if not (player or slip.score):
            raise ZeroScore(judgements_of(record, slip, lexicon))
        if old and replace(slip, key=old.key, stamp=old.stamp) == old:
            return old
        struck = [replace(old, struck=True)] if old and old.key != slip.key else []
        _save(tx, record, [*struck, slip])
    return slip


def overrule(desk: Desk, slug: str, key: str, score: int, reason: str) -> Receipt:
    """Give a slip the leader's own score, with a reason."""
    with desk.writing() as tx:
        record = require_open(tx.outline(slug))
        slip = record.slip(key)
        _save(tx, record, [replace(slip, score=score, reason=parse_reason(reason))])
    return Receipt(_("The slip scores {score}.", score=score), warnings=_board_stays(record, slip))


def strike(desk: Desk, slug: str, key: str) -> Receipt:
    """Strike out a slip, so that it no longer counts. `bring_back` undoes that."""
    with desk.writing() as tx:
        record = require_open(tx.outline(slug))
        slip = record.slip(key)
        _save(tx, record, [replace(slip, struck=True)])
    return Receipt(_("The slip is struck out."), warnings=_board_stays(record, slip))


def struck_in(record: MatchOutline, turn: Turn) -> list[Slip]:
    """Return the slips of a turn that are struck out."""
    latest = {slip.key: slip for slip in record.slips if slip.call == turn.call}
    return [slip for slip in latest.values() if slip.struck]


def bring_back(desk: Desk, slug: str, key: str) -> Receipt:
    """Make a slip that was struck out count again, instead of its player's other one, if any."""
    with desk.writing() as tx:
        record = require_open(tx.outline(slug))
        slip = next((slip for slip in reversed(record.slips) if slip.key == key), None)
        if slip is None or not slip.struck:
            raise Refusal(_("That slip is not struck out."))
        other = record.slips_by_player.get(slip.player, {}).get(_turn_of(record, slip.call).number)
        struck = [replace(other, struck=True)] if other else []
        _save(tx, record, [*struck, replace(slip, struck=False)])
    if other is None:
        return Receipt(_("The slip counts again."))
    summary = _("This slip replaces {slip}, which is struck out.", slip=label_of(record, other))
    return Receipt(summary, warnings=_board_stays(record, other))


def judge_again(
    tx: Transaction, record: MatchOutline, slips: Sequence[Slip], lexicon: Lexicon
) -> list[str]:
    """Store a new judgement of these slips, and return a line for each with both its scores."""
    judged = [_judged(record, slip, lexicon) for slip in slips]
    _save(tx, record, judged)
    after = tx.outline(record.match.slug) if judged else record
    return [
        _(
            "{slip} now scores {new} instead of {old}.",
            slip=label_of(record, old),
            new=score_of(after, new),
            old=score_of(record, old),
        )
        for old, new in zip(slips, judged, strict=True)
    ]


def label_of(record: MatchOutline, slip: Slip) -> str:
    """Return a slip's word, with its player if it has one."""
    word = str(slip.counting or _("no word"))
    return f"{word} ({record.labels[slip.player]})" if slip.player else word


def _board_stays(record: MatchOutline, slip: Slip) -> list[str]:
    """Return a warning if a slip that is changed has the word that is on the board."""
    turn = _turn_of(record, slip.call)
    if turn.move is None or turn.move != slip.counting:
        return []
    return [
        _("{move} stays on the board, and the top stays {top}.", move=turn.move, top=turn.score)
    ]


def _judged(record: MatchOutline, slip: Slip, lexicon: Lexicon) -> Slip:
    """Return the slip with its score filled in. If both words fail, no fallback is spent."""
    judgements = judgements_of(record, slip, lexicon)
    if not judgements or judgements[-1].faults:
        return replace(slip, score=0, laid=0, fell_back=False)
    last = judgements[-1]
    return replace(slip, score=last.score, laid=last.laid, fell_back=last.move != slip.move)


def _save(tx: Transaction, record: MatchOutline, slips: list[Slip]) -> None:
    """Append those of the slips that are new or have changed to the journal."""

    def has_changed(slip: Slip) -> bool:
        old = record.valid_slips.get(slip.key)
        return old is None or replace(slip, stamp=old.stamp) != old

    changed = [replace(slip, stamp=tx.stamp) for slip in slips if has_changed(slip)]
    journals.append(tx.db, record.match, changed)


def _turn_of(record: MatchOutline, call: int) -> Turn:
    if turn := next((turn for turn in record.board_game.turns if turn.call == call), None):
        return turn
    raise Refusal(_("The game has moved on meanwhile. Look at it again, and then decide."))


def _player_id(record: MatchOutline, who: str) -> str:
    """Return the id of the one entrant who is meant, or an empty string for nobody.

    A number must be whole. A name may be partial, as at check-in, but an exact one wins.
    """
    if not who:
        return ""
    entrants = Directory(record.entrants)
    fitting = entrants.numbered(who)
    if not (fitting or who.isdigit()):
        fitting = entrants.named(who) or _found_by_a_few_letters(record, who)
    if not fitting:
        raise UnknownPlayer(_("“{value}” fits no player in this match.", value=who))
    if len(fitting) > 1:
        raise UnknownPlayer(
            _(
                "“{value}” fits more than one player: {players}. Give the exact number.",
                value=who,
                players=phrases.some([player.full_label for player in fitting]),
            )
        )
    return fitting[0].id


def _found_by_a_few_letters(record: MatchOutline, who: str) -> list[Player]:
    """Return the entrants whose names start this way. Refuse the whole name of somebody else."""
    found = search(record.entrants, who) if fold(who) else []
    if len(found) == 1 and is_another_name(who, found[0]):
        raise UnknownPlayer(
            _(
                "Nobody in this match is called “{value}”. If you mean {player}, type the number.",
                value=who,
                player=found[0].full_label,
            )
        )
    return found
