"""One match day: what happens in the hall, and whether the lists that were read out are true."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.simulation.chance import Chance, Outcome
from benchmarks.simulation.hall import BLOCKS, Hall, Person, made_up_names
from benchmarks.simulation.heads import Heads
from benchmarks.simulation.laptop import Laptop
from benchmarks.simulation.secretary import Secretary
from benchmarks.simulation.workstation import ReadOut, Workstation


def play_day(seed: int, database: Path) -> Outcome:
    """Play the day that follows from a seed, in a new database, and judge its lists.

    On some days two matches share the laptop, and take their breaks in turn.
    """
    chance, laptop = Chance(seed), Laptop(database)
    chance.is_flawless = chance.happens("day without slips", 0.1)
    names, count = made_up_names(chance), 1 + chance.happens("day of two matches", 0.15)
    games = [_Match(seed, laptop, f"match-{n}", chance, names) for n in range(count)]
    for block in BLOCKS:
        for game in games:
            laptop.move_the_hall(game.slug)
            game.play(block, neighbour=games[0] if game is not games[0] else None)
    for game in games:
        game.close()
    return chance.outcome


class _Match:
    def __init__(
        self, seed: int, laptop: Laptop, slug: str, chance: Chance, names: list[str]
    ) -> None:
        self._seed, self._laptop, self.slug, self._chance = seed, laptop, slug, chance
        running_totals = chance.happens("match with running totals", 0.6)
        self._hall = Hall(chance, running_totals, names)
        self._has_phones = seed % 2 == 1
        self._tourney = Workstation(laptop, slug, running_totals, self._has_phones)
        self._heads = Heads(self._hall, self._tourney, chance)
        self._secretary = Secretary(self._hall, self._tourney, chance)
        # Each change that the desk has not heard of yet has a call that reports it.
        self._unreported: list[Callable[[], list[str]]] = []
        self._open_the_doors()

    def play(self, block: int, neighbour: "_Match | None") -> None:
        """Play a block, and hold its break. A neighbour's stubs may end up at this desk."""
        for turn in (turns := BLOCKS[block]):
            # Most things happen before the game and in the breaks.
            while not self._unreported and self._chance.random() < (
                0.5 if turn == turns[0] else 0.03
            ):
                self._something_happens(turn)
            self._hall.play(turn)
        if self._chance.happens("restart", 0.3):
            self._laptop.restart()
        if neighbour and self._chance.may_slip(0.5):
            neighbour.let_stubs_stray()
        self._hold_the_break(block)

    def let_stubs_stray(self) -> None:
        """Bring the last cell's sheet and strips to the clerk of the other match."""
        for stub in self._hall.stubs[-2:]:
            self._chance.count("slip: stub at the other match's desk")
            self._secretary.clerk.type_astray(stub)

    def close(self) -> None:
        self._judge(self._tourney.close(), max(BLOCKS))

    def _open_the_doors(self) -> None:
        people = self._hall.people
        members = [(p.number, p.name, self._chance.randint(1, 99)) for p in people]
        self._tourney.import_members(members, other_people=[])
        for person in people[: -self._chance.randint(2, 4)]:
            person.has_come = person.is_playing = True
        self._tourney.draw([person.number for person in self._hall.playing], self._seed)
        self._secretary.print_papers()

    def _hold_the_break(self, block: int) -> None:
        hall, secretary, chance = self._hall, self._secretary, self._chance
        stubs = hall.hand_in(block)
        is_mistaken = not self._unreported and chance.slips("wrong name", 0.1)
        mistaken = chance.choice(hall.playing) if is_mistaken else None
        # The wrong player is withdrawn, who stays seated and has figures on the stubs typed now.
        if mistaken:
            self._tourney.withdraw(mistaken.number)
        if self._has_phones:
            self._tourney.open_block(block)
            stubs = self._heads.hand_in(stubs)
            if chance.happens("list before any typing", 0.3):
                self._judge(self._tourney.announce(block), block)
        if not (mistaken or self._unreported) and chance.random() < 0.3:
            stubs = secretary.take_in_as_a_list(stubs)
        may_strike = not (mistaken or self._unreported)
        secretary.take_in(stubs, block == max(BLOCKS), partial(self._strike, block, may_strike))
        if mistaken:
            secretary.seat(self._tourney.check_in(mistaken.number, None))
        while self._unreported:
            secretary.seat(self._unreported.pop()())
        if chance.happens("new member list", 0.1):
            self._new_member_list()
        if chance.random() < 0.2:  # The hall is waiting, so the list goes out unchecked.
            self._judge(self._tourney.announce(block), block)
        secretary.settle(block)
        self._heads.reconnect()
        self._judge(self._tourney.announce(block), block)
        hall.mend()

    def _strike(self, block: int, may_strike: bool) -> None:
        """Let the leader strike a turn, which is ruled before or after its papers are in."""
        if may_strike and self._chance.slips("struck turn", 0.2):
            person = self._chance.choice([p for p in self._hall.people if p.played(block)])
            self._hall.strike(person, block)
            self._secretary.rule(person, block)

    def _something_happens(self, turn: int) -> None:
        events = [self._latecomer, self._departure, self._replacement, self._move, self._swap]
        events += [
            self._return,
            *([] if self._chance.is_flawless else [self._absence, self._untold]),
        ]
        event = self._chance.choice(events)
        if len(self._hall.playing) > 4 and event(self._chance.choice(self._hall.playing), turn):
            self._chance.count(event.__name__.strip("_"))

    def _latecomer(self, _someone: Person, turn: int) -> bool:
        return bool(self._hall.at_home) and self._arrive(self._hall.at_home[0], turn)

    def _departure(self, person: Person, turn: int) -> bool:
        """Have a player leave. One who has not played a turn yet is withdrawn as a no-show."""
        person.is_playing = False
        if person.points:
            advice = self._tourney.leave(person.number, max(person.points))
        else:
            advice = self._tourney.withdraw(person.number)
        self._secretary.seat(advice)
        return True

    def _replacement(self, person: Person, turn: int) -> bool:
        if not self._hall.at_home:
            return False
        newcomer = self._hall.at_home[0]
        person.is_playing = False
        newcomer.has_come = newcomer.is_playing = True
        advice = self._tourney.substitute(
            person.number, newcomer.number, self._secretary.turn_for(turn)
        )
        self._secretary.seat(advice)
        return True

    def _move(self, person: Person, turn: int) -> bool:
        advice = self._tourney.move(
            person.number,
            self._chance.choice(self._hall.playing).cell,
            self._secretary.turn_for(turn),
        )
        self._secretary.seat(advice)
        return bool(advice)

    def _swap(self, person: Person, turn: int) -> bool:
        other = self._chance.choice(self._hall.playing)
        advice = self._tourney.swap(person.number, other.number, self._secretary.turn_for(turn))
        self._secretary.seat(advice)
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
        self._unreported.append(partial(tell, person.number, other.number, turn))
        self._chance.count("slip: change that the desk was not told of")
        return True

    def _absence(self, person: Person, turn: int) -> bool:
        """Withdraw by mistake a player who stepped out, and check the player in again.

        A latecomer may arrive in between.
        """
        person.is_playing = False
        self._tourney.withdraw(person.number)
        if self._chance.random() < 0.4:
            self._latecomer(person, turn)
        return self._arrive(person, None if person.points else turn)

    def _return(self, _someone: Person, turn: int) -> bool:
        gone = [p for p in self._hall.people if p.has_come and not p.is_playing]
        return bool(gone) and self._arrive(self._chance.choice(gone), turn)

    def _arrive(self, person: Person, first_turn: int | None) -> bool:
        turn_typed = first_turn and self._secretary.turn_for(first_turn)
        advice = self._tourney.check_in(person.number, turn_typed)
        if advice:
            person.has_come = person.is_playing = True
            self._secretary.seat(advice)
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

    def _judge(self, read_out: ReadOut, block: int) -> None:
        """Hold a final list against the truth. No remark beside a total excuses it."""
        self._chance.count("provisional list" if read_out.is_provisional else "final list")
        if read_out.is_provisional:
            return
        truth = {p.name: p.total(block) for p in self._hall.people if p.points}
        self._chance.count("total on a final list", len(truth))
        names = {*truth, *read_out.totals}
        ranks = {
            name: 1 + sum(other > own for other in truth.values()) for name, own in truth.items()
        }
        wrong = {name for name in names if truth.get(name) != read_out.totals.get(name)} or {
            name for name in names if ranks[name] != read_out.ranks[name]
        }
        self._chance.outcome.wrong += [
            f"Day {self._seed}, after block {block}: {name} has {read_out.totals.get(name)} "
            f"and place {read_out.ranks.get(name)}, and truly {truth.get(name)}."
            for name in sorted(wrong)
        ]
