"""Making and withdrawing rulings, which settle a player's score for a block."""

from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt, require_fresh
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Ruling, Source
from tourney.domain.text import parse_reason
from tourney.games.registry import game_of
from tourney.language import _
from tourney.refusal import NeedsInput, Refusal
from tourney.store import journals


def evidence(record: MatchRecord, player: str, block: int) -> object:
    """Return all that a ruling is based on: the readings, the earlier rulings and the slips.

    A ruling's form carries the revision of this value.
    """
    slips = record.slips_by_player.get(player)
    return record.readings_of(player, block), record.rulings_of(player, block), slips


def rule(
    desk: Desk,
    slug: str,
    player_id: str,
    block: int,
    score: int,
    reason: str,
    seen: str | None = None,
    accept_doubts: bool = True,
) -> Receipt:
    """Rule a player's score for a block, with a reason.

    Doubts about the score come back as warnings, or stop the ruling if `accept_doubts` is off.
    Repeating the ruling that stands changes nothing.
    """
    reason = parse_reason(reason)
    with desk.writing() as tx:
        record = tx.open_record(slug)
        player = tx.player(player_id)
        match, where = record.match, phrases.block_name(record.match, block).lower()
        if not record.played(record.participation(player).player, match.block(block)):
            raise Refusal(
                _("{player} did not play {block}.", player=player.full_label, block=where)
            )
        game = game_of(match)
        doubts = game.check_ruling(record, player_id, block, score)
        if doubts and not accept_doubts:
            raise NeedsInput(_("Not saved yet. If this is right, send it once more."), doubts)
        in_force = record.ruling(player_id, block)
        wanted = (score, reason, len(record.slips))
        if not in_force or (in_force.score, in_force.reason, in_force.slips_seen) != wanted:
            stored = [
                f"{phrases.source(paper, game.vocabulary)} "
                f"{record.written_score(player_id, block, paper)}"
                for paper in Source
            ] + ([f"{in_force.score} ({in_force.reason})"] if in_force else [])
            require_fresh(seen, evidence(record, player_id, block), stored)
            readings = record.readings_of(player_id, block)
            ruling = Ruling(
                player_id, block, score, reason, len(readings), tx.stamp, len(record.slips)
            )
            if any(reading.origin for reading in readings):
                ruling = replace(
                    ruling, origin=record.lineup.stub_position(player_id, match.block(block))
                )
            journals.append(tx.db, record.match, [ruling])
    return Receipt(in_words(record, player_id, block, score), warnings=doubts)


def in_words(record: MatchRecord, player_id: str, block: int, score: int) -> str:
    """Say what was ruled."""
    return _(
        "Ruled: {player} scores {score} in {block}.",
        player=record.by_id[player_id].full_label,
        score=score,
        block=phrases.block_name(record.match, block).lower(),
    )


def answer_open_total(
    desk: Desk, slug: str, player_id: str, block: int, score: int, seen: str
) -> Receipt:
    """Rule one of the scores that Tourney offered, which needs no reason and raises no doubt."""
    reason = _("Answer to the question about the running total")
    return replace(rule(desk, slug, player_id, block, score, reason, seen), warnings=())


def withdraw_ruling(
    desk: Desk, slug: str, player_id: str, block: int, seen: str | None = None
) -> Receipt:
    """Let the papers count again. The ruling stays in the history."""
    with desk.writing() as tx:
        record, player = tx.open_record(slug), tx.player(player_id)
        where = phrases.block_name(record.match, record.match.block(block).number).lower()
        if (ruling := record.last_ruling(player_id, block)) is None:
            raise Refusal(
                _(
                    "There is no ruling for {player} in {block}.",
                    player=player.full_label,
                    block=where,
                )
            )
        require_fresh(
            seen, evidence(record, player_id, block), [f"{ruling.score} ({ruling.reason})"]
        )
        withdrawal = replace(ruling, stamp=tx.stamp, withdrawn=True)
        journals.append(tx.db, record.match, [withdrawal])
    return Receipt(
        _("The ruling for {player} in {block} is withdrawn.", player=player.full_label, block=where)
    )
