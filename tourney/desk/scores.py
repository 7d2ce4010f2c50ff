"""Figures that are on no paper: rulings, and the leader's tops."""

from collections.abc import Sequence
from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.answers import Receipt, require_fresh
from tourney.desk.workspace import Desk
from tourney.domain.doubts import doubts_about_ruling
from tourney.domain.match import GameKind
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Ruling, Source, Tops, require_score
from tourney.domain.text import parse_reason
from tourney.language import _, ngettext
from tourney.refusal import Query, Refusal
from tourney.store import journals


def evidence(record: MatchRecord, player: str, block: int) -> object:
    """All that a ruling was weighed on. Its form carries the revision of this."""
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
    """Doubts that are accepted come back as warnings."""
    reason = parse_reason(reason)
    with desk.writing() as sitting:
        record = sitting.open_record(slug)
        player = sitting.player(player_id)
        match, where = record.match, phrases.part_of(record.match, block).lower()
        if not record.played(record.place(player).player, match.block(block)):
            raise Refusal(
                _("{player} did not play {block}.", player=player.full_label, block=where)
            )
        if match.has_rounds:
            record.schedule.round(block)
        else:
            require_score(score)
        doubts = [] if match.has_rounds else doubts_about_ruling(record, player_id, block, score)
        if doubts and not accept_doubts:
            raise Query(_("Not saved yet. If this is right, send it once more."), doubts)
        standing = record.ruling(player_id, block)
        same = (score, reason, len(record.slips))
        if not standing or (standing.score, standing.reason, standing.slips_seen) != same:
            stored = [
                f"{phrases.source(it, match.has_rounds)} {record.jotting(player_id, block, it)}"
                for it in Source
            ] + ([f"{standing.score} ({standing.reason})"] if standing else [])
            require_fresh(seen, evidence(record, player_id, block), stored)
            readings = record.readings_of(player_id, block)
            ruling = Ruling(
                player_id, block, score, reason, len(readings), sitting.stamp, len(record.slips)
            )
            if any(reading.origin for reading in readings):
                ruling = replace(
                    ruling, origin=record.lineup.stub_place(player_id, match.block(block))
                )
            journals.append(sitting.db, record.match, [ruling])
    return Receipt(
        _(
            "Ruled: {player} scores {score} in {block}.",
            player=player.full_label,
            score=score,
            block=where,
        ),
        warnings=doubts,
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
    with desk.writing() as sitting:
        record, player = sitting.open_record(slug), sitting.player(player_id)
        where = phrases.part_of(record.match, record.match.block(block).number).lower()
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
        withdrawal = replace(ruling, stamp=sitting.stamp, withdrawn=True)
        journals.append(sitting.db, record.match, [withdrawal])
    return Receipt(
        _("The ruling for {player} in {block} is withdrawn.", player=player.full_label, block=where)
    )


def set_tops(
    desk: Desk, slug: str, scores: Sequence[int | None], seen: str | None = None
) -> Receipt:
    """From turn 1 on. Turns beyond the ones given keep their top."""
    with desk.writing() as sitting:
        record = sitting.open_record(slug)
        record.match.require(GameKind.MALINO)
        turns = record.match.turns
        if len(scores) > turns:
            raise Refusal(
                _("There are {given} tops for {turns} turns.", given=len(scores), turns=turns)
            )
        stored = tuple(record.typed_tops.get(turn) for turn in range(1, turns + 1))
        laid = record.game.tops
        if other := [
            n for n, top in enumerate(scores, 1) if n in laid and top not in (laid[n], None)
        ]:
            raise Refusal(
                _("The top of turn {turn} comes from the board. Overrule it there.", turn=other[0])
            )
        given = (*scores, *stored[len(scores) :])
        tops = tuple(stored[n - 1] if n in laid else top for n, top in enumerate(given, 1))
        if tops != stored:
            require_fresh(seen, record.tops, [written_tops(stored)])
            journals.append(sitting.db, record.match, [Tops(tops, sitting.stamp)])
    known = sum(top is not None or n in laid for n, top in enumerate(tops, 1))
    return Receipt(ngettext("{n} top is known.", "{n} tops are known.", known))


def written_tops(tops: Sequence[int | None]) -> str:
    return " ".join("/" if top is None else str(top) for top in tops).rstrip("/ ") or "/"
