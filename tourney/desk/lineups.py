"""What every change to a line-up shares: its history, its record and its receipt."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product, takewhile

from tourney.desk import phrases
from tourney.desk.answers import Receipt, revision_of
from tourney.desk.workspace import Sitting
from tourney.domain.lineup import Change, ChangeKind, DrawInputs, Lineup
from tourney.domain.match import GameKind, Match
from tourney.domain.mates import History
from tourney.domain.mending import require_room
from tourney.domain.record import MatchRecord
from tourney.domain.results import strengths_from
from tourney.domain.scores import Source
from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.store import journals, matches


def lineup_revision(record: MatchRecord) -> str:
    return revision_of(len(record.changes))


def require_lineup_seen(record: MatchRecord, seen: str | None) -> None:
    """Swaps, draws and undos do something else the second time, so they are never repeated."""
    if seen is not None and seen != lineup_revision(record):
        raise Refusal(_("The line-up has changed meanwhile. Look at it again, and then decide."))


def require_drawn(record: MatchRecord) -> None:
    record.match.require(GameKind.MALINO)
    if not record.lineup.cells:
        raise Refusal(_("The cells have not been drawn yet."))


def require_rounds_kept(record: MatchRecord, lineup: Lineup) -> None:
    for player, number in record.schedule.strays(lineup)[:1]:
        raise Refusal(
            _(
                "{player} is drawn for round {n}. Let them stop after it, or take that round back.",
                player=record.labels[player],
                n=number,
            )
        )


def history_before(sitting: Sitting, match: Match) -> History:
    return History.of([journals.lineup(sitting.db, it) for it in _before(sitting, match)])


def strengths_in(sitting: Sitting, record: MatchRecord) -> dict[str, float | None]:
    if not record.goes_by_results:
        return {player.id: player.strength for player in record.players}
    earned = strengths_from(journals.results_of(sitting.db, _before(sitting, record.match)))
    return {player.id: earned.get(player.id) for player in record.players}


def record_change(
    sitting: Sitting,
    record: MatchRecord,
    lineup: Lineup,
    kind: ChangeKind,
    subjects: Sequence[str] = (),
    draw: DrawInputs | None = None,
) -> Receipt:
    """Add the step that leads from the record's line-up to this one."""
    before = record.lineup.places
    placed = tuple(place for player, place in lineup.places.items() if before.get(player) != place)
    removed = tuple(player for player in before if player not in lineup.places)
    if not (placed or removed or draw):
        return Receipt(_("Nothing changed."))
    require_room(lineup, record.match.turns)
    require_rounds_kept(record, lineup)
    change = Change(kind, sitting.stamp, tuple(subjects), placed, removed, draw)
    journals.append(sitting.db, record.match, [change])
    entrants = tuple(matches.load_entrants(sitting.db, record.match))
    after = replace(record, players=entrants, changes=(*record.changes, change))
    return receipt_for(phrases.change(after, change) + ".", record, after, is_draw=bool(draw))


def receipt_for(summary: str, before: MatchRecord, after: MatchRecord, is_draw: bool) -> Receipt:
    """Say who sits where now, what to do about it, and which figures have stopped counting."""
    advice = [] if is_draw else phrases.seating_advice(before.lineup, after)
    return Receipt(summary, advice, [*phrases.seating_warnings(after), *_lost(before, after)])


def _before(sitting: Sitting, match: Match) -> list[Match]:
    """Only Malino's matches have cells, and give a strength."""
    earlier = takewhile(lambda other: other.id != match.id, matches.load(sitting.db))
    return [other for other in earlier if not other.has_rounds]


def _lost(before: MatchRecord, after: MatchRecord) -> list[str]:
    """Name those with a figure for turns that they no longer play, or from another's chair."""
    fewer_turns, other_chair = dict[str, None](), dict[str, None]()
    for player, place in before.lineup.places.items() if before.readings else ():
        now = after.lineup.places.get(player)
        for block, source in product(before.match.blocks, Source):
            if not before.jotting(player, block.number, source):
                continue
            played = now.played(block) if now else ()
            if played and not after.jotting(player, block.number, source):
                other_chair[before.labels[player]] = None
            elif len(played) < len(place.played(block)):
                fewer_turns[before.labels[player]] = None
    messages = {
        N_(
            "Scores were entered for turns that no longer count: {players}. They are kept, "
            "and an undo brings them back."
        ): fewer_turns,
        N_(
            "This changes stubs that were typed already, so these scores are unknown again: "
            "{players}. Type those stubs again, or undo this and choose a later turn."
        ): other_chair,
    }
    return [_(text, players=phrases.some([*names])) for text, names in messages.items() if names]
