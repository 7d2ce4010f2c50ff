"""The scorer's pad for Rondo."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tourney.desk import phrases, timekeeping, words
from tourney.desk.answers import Receipt
from tourney.desk.rounds.tables import Referee, Spot, Unlisted, offering_agreement, refereeing
from tourney.desk.workspace import Desk
from tourney.domain.clock import Clock, Press
from tourney.domain.match import GameKind, Match
from tourney.domain.rounds import PlayKind, Table, Terms
from tourney.games import rondo
from tourney.games.moves import require_legal
from tourney.language import _, enumeration
from tourney.refusal import Query, Refusal

_FEWEST_FOR_TEAMS = 4


def can_team_up(table: Table) -> bool:
    return len(table.players) >= _FEWEST_FOR_TEAMS and len(table.players) % 2 == 0


def start(
    desk: Desk,
    spot: Spot,
    terms: Terms,
    shown: Sequence[str],
    youngest: int | None = None,
    agreed: bool = False,
) -> Receipt:
    """`shown` has each chair's word, or none. The highest starts; of equals, the `youngest`."""
    with refereeing(desk, spot, GameKind.RONDO) as referee:
        referee.require_waiting()
        record, table = referee.record, referee.table
        if terms.teams and not can_team_up(table):
            raise Refusal(_("Teams of two need an even number of players, four at least."))
        allowed = None if agreed else words.dictionary(referee.sitting).lexicon
        if faults := [
            f"{record.labels[player]}: {fault}"
            for player, holder in zip(table.players, shown, strict=False)
            for fault in (rondo.faults_in("", holder, allowed) if holder else ())
        ]:
            kind = Refusal if any(rondo.faults_in("", it, None) for it in shown if it) else Unlisted
            raise kind(_("Everyone shows a word of three letters."), faults)
        if len(shown) != len(table.players):
            raise Refusal(_("Everyone shows a word of three letters."))
        best = rondo.highest(shown, record.match.table_rules.values)
        if best[1:] and youngest not in best:
            names = enumeration(record.labels[table.players[chair]] for chair in best)
            raise Query(_("{players} are equal. Choose the youngest of them.", players=names))
        sides = table.sides(terms.teams)
        starter = ((youngest or 0) if best[1:] else best[0]) % len(sides)
        referee.add(replace(referee.blank(PlayKind.START), terms=replace(terms, starter=starter)))
    return Receipt(
        _("The first turn is for {player}.", player=phrases.side(record, sides[starter]))
    )


def play(desk: Desk, spot: Spot, holder: str, swaps: int = 0, agreed: bool = False) -> Receipt:
    """An empty holder is a turn without a word. The next player's clock starts at once."""
    with refereeing(desk, spot, GameKind.RONDO) as referee:
        referee.require_playing()
        before, values = rondo.Position.at(referee.table), referee.record.match.table_rules.values
        if holder:
            allowed = None if agreed else words.dictionary(referee.sitting).lexicon
            faults_by = partial(
                rondo.faults_in, before.holder, holder, beginners=before.terms.beginners
            )
            with offering_agreement(lambda: faults_by(None)):
                require_legal(before.turns + 1, holder, faults_by(allowed))
        turn = replace(
            referee.blank(PlayKind.TURN),
            side=before.side,
            scores=referee.scores_for(before.side, rondo.score_of(holder, swaps, values)),
            holder=holder,
            swaps=swaps,
            agreed=agreed and bool(holder),
        )
        referee.add(turn)
        if rondo.Position.at(referee.table).is_over:
            _end(referee)
        else:
            _press(referee, Press.START)
    if swaps > rondo.HAND:
        return Receipt(
            _("The turn is recorded."), warnings=[_("{score} is unusually high.", score=swaps)]
        )
    return Receipt("")


def finish(desk: Desk, spot: Spot) -> Receipt:
    with refereeing(desk, spot, GameKind.RONDO) as referee:
        referee.require_playing()
        _end(referee)
    if rondo.Position.at(referee.table).turns % len(referee.table.sides()):
        return Receipt(_("The game is over."), warnings=[_("Not everyone has had as many turns.")])
    return Receipt("")


def undo(desk: Desk, spot: Spot) -> Receipt:
    """An end that came by itself goes with the turn that brought it."""
    with refereeing(desk, spot, GameKind.RONDO) as referee:
        if referee.table.ending and rondo.Position.at(referee.table).is_over:
            referee.undo()
        referee.undo()
    return Receipt(_("Taken back."))


def clock_of(desk: Desk, match: Match, table: Table) -> Clock:
    with desk.reading() as sitting:
        return timekeeping.clock(sitting, match, _place(table), _wound(table))


def press(desk: Desk, spot: Spot, button: Press) -> Receipt:
    with refereeing(desk, spot, GameKind.RONDO) as referee:
        referee.require_playing()
        _press(referee, button)
    return Receipt("")


def _end(referee: Referee) -> None:
    referee.add(replace(referee.blank(PlayKind.END), scores=referee.scores_for(0, 0)))


def _press(referee: Referee, button: Press) -> None:
    table = referee.table
    timekeeping.press(referee.sitting, referee.record.match, _place(table), _wound(table), button)


def _place(table: Table) -> str:
    return f"{table.round_number}.{table.number}"


def _wound(table: Table) -> Clock:
    return Clock(table.entries, rondo.SECONDS_A_TURN)
