"""Drawing the next round, and taking the last one back."""

from dataclasses import replace

from tourney.desk.answers import Receipt
from tourney.desk.safe import Occasion
from tourney.desk.seating import inputs_of, seed_or_new
from tourney.desk.workspace import Desk, Sitting
from tourney.domain import pairing
from tourney.domain.crosscheck import CrossCheck
from tourney.domain.draw import draw_cells
from tourney.domain.duels import balances
from tourney.domain.lot import Lot
from tourney.domain.match import AT_TABLES, GameKind
from tourney.domain.mates import History, pair
from tourney.domain.record import MatchRecord
from tourney.domain.rounds import Round
from tourney.domain.scores import Source
from tourney.domain.standings import ProblemKind
from tourney.domain.table_rules import Pairing
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import journals, matches


def revision(record: MatchRecord) -> str:
    return str(len(record.rounds))


def draw(desk: Desk, slug: str, seed: int | None = None, seen: str | None = None) -> Receipt:
    with desk.writing() as sitting:
        record = _as_seen(sitting, slug, seen)
        match, number = record.match, len(record.schedule.rounds) + 1
        if number > match.turns:
            raise Refusal(_("All rounds are drawn. For another, raise their number under Match."))
        # By number, so that another laptop draws the same from this seed.
        entrants = sorted(record.entrants, key=lambda player: player.number)
        present = [it.id for it in entrants if record.place(it).stays_for(number)]
        if len(present) < 2:
            raise Refusal(_("A draw needs at least two players who are checked in."))
        drawn = Round(number, sitting.stamp, seed=seed_or_new(seed))
        if match.kind is GameKind.RONDO:
            drawn = replace(drawn, tables=_seated(sitting, record, present, drawn.seed))
        else:
            tables, byes = _paired(sitting, record, present, Lot(drawn.seed))
            drawn = replace(drawn, tables=tuple(tables), byes=tuple(byes))
        journals.append(sitting.db, match, [drawn])
    desk.safe.soon(Occasion.DRAW)
    return Receipt(_("Round {n} is drawn.", n=number))


def take_back(desk: Desk, slug: str, seen: str | None = None) -> Receipt:
    with desk.writing() as sitting:
        record = _as_seen(sitting, slug, seen)
        if not (number := len(record.schedule.rounds)):
            raise Refusal(_("There is nothing to undo."))
        if has_begun(record, number):
            raise Refusal(_("Round {n} has scores, so it cannot be taken back.", n=number))
        journals.append(sitting.db, record.match, [Round(number, sitting.stamp)])
    return Receipt(_("Taken back."))


def has_begun(record: MatchRecord, number: int) -> bool:
    return any(table.plays for table in record.schedule.tables(number)) or any(
        record.ruling(player, number) or record.jotting(player, number, source)
        for player in record.schedule.round(number).table_of
        for source in Source
    )


def _as_seen(sitting: Sitting, slug: str, seen: str | None) -> MatchRecord:
    record = sitting.open_record(slug)
    record.match.require(*AT_TABLES)
    if seen not in (None, revision(record)):
        raise Refusal(_("The rounds have changed meanwhile. Look at them again, and then decide."))
    return record


def _seated(
    sitting: Sitting, record: MatchRecord, present: list[str], seed: int
) -> tuple[tuple[str, ...], ...]:
    """By Malino's draw: strong with weak, and with new people each round."""
    inputs, here = inputs_of(sitting, record, seed), set(present)
    inputs = replace(inputs, strengths=tuple(it for it in inputs.strengths if it[0] in here))
    history = History.of_cells(it.tables for it in record.schedule.rounds.values())
    tables, lot = draw_cells(inputs, history, record.match.table_rules.table_size), Lot(seed)
    return tuple(tuple(lot.shuffled(table)) for table in tables)


def _paired(sitting: Sitting, record: MatchRecord, present: list[str], lot: Lot) -> pairing.Paired:
    earlier = list(record.schedule.rounds.values())
    if record.match.table_rules.pairing is Pairing.ROUND_ROBIN:
        return _round_robin(sitting, record, present, lot)
    check = CrossCheck(record)
    for problem in check.problems(len(earlier)):
        if problem.kind is not ProblemKind.SINGLE:
            n = problem.verdict.block.number
            raise Refusal(_("Swiss pairing goes by the results. Settle round {n} first.", n=n))
    standing = balances(check, len(earlier))
    return pairing.swiss({player: standing[player] for player in present}, earlier, lot)


def _round_robin(
    sitting: Sitting, record: MatchRecord, present: list[str], lot: Lot
) -> pairing.Paired:
    """Its first round sets the number of rounds."""
    match, earlier = record.match, list(record.schedule.rounds.values())
    circle = pairing.circle_of(earlier[0]) if earlier else pairing.first_circle(present, lot)
    if not earlier:
        whole = match.with_rounds(len(circle) - 1)
        matches.save(sitting.db, replace(whole, revision=match.revision + 1))
    tables, byes = pairing.round_robin(circle, len(earlier) + 1, present)
    met = pairing.meetings(earlier) if len(earlier) < len(circle) - 1 else set()
    if not (tables and set(circle).issuperset(present)) or any(pair(*it) in met for it in tables):
        raise Refusal(
            _("The round robin no longer fits these players. Choose Swiss pairing under Match.")
        )
    return tables, byes
