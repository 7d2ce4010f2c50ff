"""One match day: what happens in the hall, and whether the lists that were read out are true."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from benchmarks.simulation.hall import BLOCKS, Hall, Person
from benchmarks.simulation.heads import Heads
from benchmarks.simulation.secretary import Secretary
from benchmarks.simulation.workstation import ReadOut, Workstation


@dataclass
class Outcome:
    """The result of a simulated day.

    `wrong` has a line for each wrong result that came without a warning. `counts` says how often
    each kind of event and list occurred.
    """

    wrong: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)


def play_day(seed: int, database: Path) -> Outcome:
    """Play the day that follows from a seed, in a new database, and judge its lists."""
    return _Day(seed, database).play()


class _Day:
    def __init__(self, seed: int, database: Path) -> None:
        self._seed, self._chance, self._outcome = seed, random.Random(seed), Outcome()
        running_totals = self._chance.random() < 0.6
        self._hall = Hall(self._chance, running_totals)
        self._has_phones = seed % 2 == 1
        self._tourney = Workstation(database, running_totals, self._has_phones)
        self._heads = Heads(self._hall, self._tourney, self._chance, self._outcome.counts)
        self._secretary = Secretary(self._hall, self._tourney, self._chance)
        # Each change that the desk has not heard of yet has a call that reports it, and its turn.
        self._unreported: list[tuple[Callable[[], list[str]], int]] = []

    def play(self) -> Outcome:
        self._open_the_doors()
        for block, turns in BLOCKS.items():
            for turn in turns:
                # Most things happen before the game and in the breaks.
                while not self._unreported and self._chance.random() < (
                    0.5 if turn == turns[0] else 0.03
                ):
                    self._something_happens(turn)
                self._hall.play(turn)
            self._hold_the_break(block)
        self._judge(self._tourney.close(), max(BLOCKS), self._secretary.answers_questions)
        return self._outcome

    def _open_the_doors(self) -> None:
        people = self._hall.people
        members = [(p.number, p.name, self._chance.randint(1, 99)) for p in people]
        self._tourney.import_members(members, other_people=[])
        for person in people[: -self._chance.randint(2, 4)]:
            person.has_come = person.is_playing = True
        self._tourney.draw([person.number for person in self._hall.playing], self._seed)
        self._secretary.print_papers()

    def _hold_the_break(self, block: int) -> None:
        hall, secretary = self._hall, self._secretary
        stubs = hall.hand_in(block)
        is_mistaken = not self._unreported and self._happens("wrong name", 0.1)
        mistaken = self._chance.choice(hall.playing) if is_mistaken else None
        # The wrong player is withdrawn, who stays seated and has figures on the stubs typed now.
        if mistaken:
            self._tourney.withdraw(mistaken.number)
        if self._has_phones:
            self._tourney.open_block(block)
            stubs = self._heads.hand_in(stubs)
            if self._happens("list before any typing", 0.3):
                self._judge(self._tourney.announce(block), block)
        secretary.take_in(stubs, is_last_break=block == max(BLOCKS))
        if mistaken:
            secretary.follow(self._tourney.check_in(mistaken.number, None), BLOCKS[block].stop)
        while self._unreported:
            report, turn = self._unreported.pop()
            secretary.follow([line for line in report() if "alone" not in line], turn)
        if self._happens("struck turn", 0.3):
            person = self._chance.choice([p for p in hall.people if p.played(block)])
            hall.strike(person, block)
            secretary.rule(person, block)
        if self._happens("new member list", 0.1):
            self._new_member_list()
        if self._happens("restart", 0.3):
            self._tourney.restart()
        if self._chance.random() < 0.2:  # The hall is waiting, so the list goes out unchecked.
            self._judge(self._tourney.announce(block), block)
        secretary.settle(block)
        self._heads.reconnect()
        self._judge(self._tourney.announce(block), block, secretary.answers_questions)
        hall.mend()

    def _happens(self, what: str, likelihood: float) -> bool:
        happens = self._chance.random() < likelihood
        self._outcome.counts[what] += happens
        return happens

    def _something_happens(self, turn: int) -> None:
        events = [self._latecomer, self._departure, self._replacement, self._move, self._swap]
        event = self._chance.choice([*events, self._absence, self._return, self._untold])
        if len(self._hall.playing) > 4 and event(self._chance.choice(self._hall.playing), turn):
            self._outcome.counts[event.__name__.strip("_")] += 1

    def _latecomer(self, _someone: Person, turn: int) -> bool:
        return bool(self._hall.at_home) and self._arrive(self._hall.at_home[0], turn, turn)

    def _departure(self, person: Person, turn: int) -> bool:
        """Have a player leave. One who has not played a turn yet is withdrawn as a no-show."""
        person.is_playing = False
        if person.points:
            advice = self._tourney.leave(person.number, max(person.points))
        else:
            advice = self._tourney.withdraw(person.number)
        self._secretary.follow(advice, turn)
        return True

    def _replacement(self, person: Person, turn: int) -> bool:
        if not self._hall.at_home:
            return False
        newcomer = self._hall.at_home[0]
        person.is_playing = False
        newcomer.has_come = newcomer.is_playing = True
        advice = self._tourney.substitute(person.number, newcomer.number, turn)
        self._secretary.follow(advice, turn)
        return True

    def _move(self, person: Person, turn: int) -> bool:
        advice = self._tourney.move(
            person.number, self._chance.choice(self._hall.playing).cell, turn
        )
        self._secretary.follow(advice, turn)
        return bool(advice)

    def _swap(self, person: Person, turn: int) -> bool:
        other = self._chance.choice(self._hall.playing)
        advice = self._tourney.swap(person.number, other.number, turn)
        self._secretary.follow(advice, turn)
        return bool(advice)

    def _untold(self, person: Person, turn: int) -> bool:
        """Make a swap or a replacement that the desk hears of only after the stubs are typed."""
        is_swap = not self._hall.at_home or self._chance.random() < 0.5
        other = self._chance.choice(self._hall.playing if is_swap else self._hall.at_home)
        if other is person:
            return False
        chairs = (other.cell, other.column), (person.cell, person.column)
        other.cell, other.column = chairs[1]
        if is_swap:
            person.cell, person.column = chairs[0]
        else:
            person.is_playing, other.has_come, other.is_playing = False, True, True
        tell = self._tourney.swap if is_swap else self._tourney.substitute
        self._unreported.append((partial(tell, person.number, other.number, turn), turn))
        return True

    def _absence(self, person: Person, turn: int) -> bool:
        """Withdraw by mistake a player who stepped out, and check the player in again.

        A latecomer may arrive in between.
        """
        person.is_playing = False
        self._tourney.withdraw(person.number)
        if self._chance.random() < 0.4:
            self._latecomer(person, turn)
        return self._arrive(person, turn, None if person.points else turn)

    def _return(self, _someone: Person, turn: int) -> bool:
        gone = [p for p in self._hall.people if p.has_come and not p.is_playing]
        return bool(gone) and self._arrive(self._chance.choice(gone), turn, turn)

    def _arrive(self, person: Person, turn: int, first_turn: int | None) -> bool:
        advice = self._tourney.check_in(person.number, first_turn)
        if advice:
            person.has_come = person.is_playing = True
            self._secretary.follow(advice, turn)
        return bool(advice)

    def _new_member_list(self) -> None:
        """Import a list that adds a surname to one player, and gives another's number away."""
        married, former = self._chance.sample(self._hall.playing, 2)
        married.name += "-Wils"
        rows = [
            (married.number, married.name, None),
            (former.number, self._hall.unused_names.pop(), None),
        ]
        self._tourney.import_members(rows, other_people=[former.number])

    def _judge(self, read_out: ReadOut, block: int, is_answered: bool = False) -> None:
        """Compare a list with the truth, and record what is wrong in it without a warning.

        A provisional list is not judged. A wrong total is excused if a notice names the player,
        unless the secretary has answered all of Tourney's questions (`is_answered`).
        """
        counts = self._outcome.counts
        counts["provisional list" if read_out.is_provisional else "firm list"] += 1
        if read_out.is_provisional:
            return
        truth = {p.name: p.total(block) for p in self._hall.people if p.points}
        wrong_totals = {
            name
            for name in {*truth, *read_out.totals}
            if truth.get(name) != read_out.totals.get(name)
        }
        named = {name for name in truth if any(name in notice for notice in read_out.notices)}
        counts.update(
            {"total": len(truth), "named": len(named), "named, and off": len(wrong_totals & named)}
        )
        # A secretary who answers every question leaves Tourney no excuse.
        silent = wrong_totals if is_answered else wrong_totals - named
        if not wrong_totals:
            ranks = {
                name: 1 + sum(other > total for other in truth.values())
                for name, total in truth.items()
            }
            silent = {name for name in truth if ranks[name] != read_out.ranks[name]}
        self._outcome.wrong += [
            f"Day {self._seed}, after block {block}: {name} has {read_out.totals.get(name)} "
            f"and place {read_out.ranks.get(name)}, and truly {truth.get(name)}."
            for name in sorted(silent)
        ]
