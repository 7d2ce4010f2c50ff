"""Drawing the cells, and adjusting them by hand."""

import secrets
from dataclasses import dataclass

from tourney.desk.answers import Receipt
from tourney.desk.lineups import (
    history_before,
    record_change,
    require_drawn,
    require_lineup_seen,
    strengths_in,
)
from tourney.desk.safe import Occasion
from tourney.desk.workspace import Desk, Sitting
from tourney.domain import mending
from tourney.domain.draw import draw_cells
from tourney.domain.lineup import ChangeKind, DrawInputs, Wishes
from tourney.domain.match import GameKind
from tourney.domain.quality import Quality, assess
from tourney.domain.record import MatchRecord
from tourney.domain.text import parse_whole
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import players

_SEEDS = 1_000_000  # short enough to write down and type again


@dataclass(frozen=True)
class Seating:
    record: MatchRecord
    quality: Quality


def look(desk: Desk, slug: str) -> Seating:
    with desk.reading() as sitting:
        record = sitting.record(slug)
        history, wishes = history_before(sitting, record.match), players.load_wishes(sitting.db)
        strengths = strengths_in(sitting, record)
    return Seating(record, assess(record.lineup, strengths, history, wishes))


def draw(desk: Desk, slug: str, seed: int | None = None, seen: str | None = None) -> Receipt:
    with desk.writing() as sitting:
        record = sitting.open_record(slug)
        record.match.require(GameKind.MALINO)
        require_lineup_seen(record, seen)
        seed = seed_or_new(seed)
        inputs = inputs_of(sitting, record, seed)
        cells = draw_cells(inputs, history_before(sitting, record.match))
        lineup = mending.seat_draw(record.lineup, cells)
        if (seed, lineup) == (record.seed, record.lineup):
            return Receipt(_("Nothing changed."))
        if record.lineup.cells and record.has_scores:
            raise Refusal(
                _("Scores have been entered, so there can be no new draw. Swap or move players.")
            )
        receipt = record_change(sitting, record, lineup, ChangeKind.DRAW, draw=inputs)
    desk.safe.soon(Occasion.DRAW)
    return receipt


def swap(
    desk: Desk, slug: str, one: str, other: str, turn: int, seen: str | None = None
) -> Receipt:
    with desk.writing() as sitting:
        record = sitting.open_record(slug)
        require_lineup_seen(record, seen)
        require_drawn(record)
        both = (record.entrant(one).id, record.entrant(other).id)
        for player in both:
            parse_whole(str(turn), 1, record.lineup.places[player].last_turn or record.match.turns)
        lineup = mending.swap(record.lineup, *both, turn, strengths_in(sitting, record))
        return record_change(sitting, record, lineup, ChangeKind.SWAP, both)


def move(
    desk: Desk, slug: str, player: str, cell: int, turn: int, chair: int | None = None
) -> Receipt:
    """To a cell that exists, or to a new one after the last."""
    with desk.writing() as sitting:
        record = sitting.open_record(slug)
        require_drawn(record)
        place = record.place(record.entrant(player))
        parse_whole(str(cell), 1, max(record.lineup.cells) + 1)
        parse_whole(str(turn), 1, place.last_turn or record.match.turns)
        lineup = mending.move(record.lineup, player, cell, turn, chair)
        return record_change(sitting, record, lineup, ChangeKind.MOVE, [player])


def seed_or_new(seed: int | None) -> int:
    return secrets.randbelow(_SEEDS) if seed is None else seed


def inputs_of(sitting: Sitting, record: MatchRecord, seed: int) -> DrawInputs:
    wishes, strengths = players.load_wishes(sitting.db), strengths_in(sitting, record)
    present = record.lineup.places
    # By number, not by id or check-in, so that another laptop draws the same from this seed.
    entrants = sorted(record.entrants, key=lambda player: player.number)
    return DrawInputs(
        seed,
        tuple((player.id, strengths[player.id]) for player in entrants),
        Wishes(
            apart=tuple(pair for pair in wishes.apart if all(p in present for p in pair)),
            fixed=tuple(wish for wish in wishes.fixed if wish[0] in present),
        ),
        record.match.prefer_pairs,
    )
