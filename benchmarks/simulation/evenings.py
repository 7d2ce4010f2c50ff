"""A few evenings of one club, typed, pasted or imported, and whether each printed page is true."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import partial
from pathlib import Path

from benchmarks.simulation.chance import Chance, Outcome
from benchmarks.simulation.club_desk import ClubDesk, Line
from benchmarks.simulation.hall import PAPERS, made_up_names
from benchmarks.simulation.laptop import Tab
from benchmarks.simulation.lists import WAYS_IN, send_file

_EVENINGS = 4
_TOTALS = (270, 360)
_FAULTY = ("4x0", "12,5", "-3", "99999")


def play_evenings(seed: int, database: Path) -> Outcome:
    """Play the evenings that follow from a seed, in a new database, and judge their pages."""
    return _Club(seed, database).play()


class _Club:
    def __init__(self, seed: int, database: Path) -> None:
        self._seed, self._chance = seed, Chance(seed)
        self._outcome = self._chance.outcome
        names = made_up_names(self._chance)
        self._members, self._visitors = names[:10], names[10:13]
        self._blocks = self._chance.choice([[1], [1, 2, 3]])
        self._papers = PAPERS if self._chance.happens("double entry", 0.3) else PAPERS[:1]
        self._is_running = len(self._blocks) > 1 and self._chance.random() < 0.4
        self._tourney = ClubDesk(
            database,
            self._members,
            breaks=(7, 14) if len(self._blocks) > 1 else (),
            single_entry=len(self._papers) == 1,
            running_totals=self._is_running,
        )
        self._scores: dict[str, list[int]] = {}  # These are tonight's true scores, by block.
        self._season: list[dict[str, int]] = []  # These are the totals of each evening that counts.

    def play(self) -> Outcome:
        for _evening in range(_EVENINGS):
            if self._chance.happens("imported evening", 0.2):
                self._import_evening()
                continue
            self._tourney.start()
            self._play_evening()
            if self._chance.happens("binned evening", 0.1):
                self._tourney.move_to_the_bin()
                self._season.pop()
        return self._outcome

    def _play_evening(self) -> None:
        chance, tourney = self._chance, self._tourney
        present = [
            *chance.sample(self._members, chance.randint(5, 9)),
            *self._visitors[: chance.randint(0, 2)],
        ]
        # A game has the same total, however many blocks it is written in.
        least, most = (total // len(self._blocks) for total in _TOTALS)
        self._scores = {
            name: [chance.randint(least, most) for _block in self._blocks] for name in present
        }
        maximum = max(map(sum, self._scores.values())) + chance.randint(0, 60)
        for name in sorted(set(present) - set(tourney.open_grid("sheet").names)):
            tourney.add(name)
        if is_drawn := self._chance.happens("drawn evening", 0.3):
            # One name is ticked wrongly: that player is absent, or else is forgotten.
            tourney.draw(sorted(set(present) ^ {chance.choice(self._members)}), self._seed)
            for name in sorted(set(present) - set(tourney.open_grid("sheet").names)):
                tourney.add(name)
        if not (is_late := self._chance.happens("maximum after closing", 0.2)):
            tourney.set_maximum(maximum)
        for paper in self._papers:
            way = chance.choice(["grid", *WAYS_IN])
            if way == "grid":
                self._type_grid(paper, is_drawn)
            else:
                self._bring_in_lists(paper, way, present)
        for _pass in self._blocks:  # Mending one running total can bring the next one to light.
            self._mend_what_is_open()
        tourney.end()
        if is_late:
            tourney.set_maximum(maximum)
        if self._chance.happens("corrected evening", 0.15):
            self._correct(chance.choice(present))
        self._season.append({name: sum(blocks) for name, blocks in self._scores.items()})
        self._judge(maximum)

    def _import_evening(self) -> None:
        present = self._chance.sample(self._members, self._chance.randint(5, 9))
        totals = {name: self._chance.randint(*_TOTALS) for name in present}
        send = partial(self._tourney.import_evening, self._chance.random() < 0.5)
        send_file(send, totals, self._copied(totals), self._chance)
        self._season.append(totals)
        self._tourney.set_maximum(maximum := max(totals.values()) + 10)
        self._judge(maximum)

    def _bring_in_lists(self, paper: str, way: str, present: list[str]) -> None:
        self._chance.count(f"list by {way}")
        self._tourney.check_in(present)
        for block in self._blocks:
            written = {name: self._written(name, block) for name in present}
            tab = self._tourney.open_grid(paper)
            WAYS_IN[way](tab, block, written, self._copied(written), self._chance)

    def _copied(self, written: Mapping[str, int]) -> dict[str, int]:
        """Return a list as she typed it. With one paper, only a slip of a digit can be seen."""
        return {
            name: self._chance.with_a_digit_slipped(figure)
            if self._chance.slips("a digit more or less", 0.03)
            else figure
            for name, figure in written.items()
        }

    def _type_grid(self, paper: str, by_cell: bool) -> None:
        """Type a grid with the slips that a secretary makes, and mend those that she can see."""
        tab, other_tab = (self._tourney.open_grid(paper, by_cell) for _tab in range(2))
        for name in tab.names:
            if name not in self._scores:
                if self._chance.happens("wrong row, wiped", 0.2):
                    tab.type(name, 1, "100", insist=True)
                    tab.type(name, 1, "")
                continue
            for block in self._blocks:
                figure = self._written(name, block)
                if self._chance.slips("figure in another tab", 0.03):
                    other_tab.type(name, block, str(figure - 1))
                text = str(self._copied({name: figure})[name])
                if self._chance.slips("no score at all", 0.04):
                    text = self._chance.choice(_FAULTY)
                elif paper == "strip" and self._chance.slips("typing", 0.05):
                    text = str(figure - 9)  # Only double entry can catch this one.
                if tab.type(name, block, text) != "saved":
                    self._chance.is_asked("in the grid")
                    self._type_with_care(tab, name, block)

    def _mend_what_is_open(self) -> None:
        for name, block in self._tourney.open_matters():
            self._chance.is_asked("conflict", name in self._scores)
            for paper in self._papers if name in self._scores else ():
                self._type_with_care(self._tourney.open_grid(paper), name, block)

    def _type_with_care(self, tab: Tab, name: str, block: int) -> None:
        """Type a figure as the paper has it, and stand by it after a warning or a clash."""
        if tab.type(name, block, str(self._written(name, block))) != "saved":
            tab.type(name, block, str(self._written(name, block)), insist=True)

    def _written(self, name: str, block: int) -> int:
        return sum(self._scores[name][0 if self._is_running else block - 1 : block])

    def _correct(self, name: str) -> None:
        self._tourney.reopen()
        self._scores[name][-1] -= 10
        for paper in self._papers:
            self._type_with_care(self._tourney.open_grid(paper), name, self._blocks[-1])
        self._tourney.end()

    def _judge(self, maximum: int) -> None:
        """Hold the printed page against a plain calculation from the true scores."""
        self._outcome.counts["evening"] += 1
        totals, means = self._season[-1], _means(self._season)
        ranks, before, now = _ranks(totals), _ranks(_means(self._season[:-1])), _ranks(means)
        result: set[Line] = {
            (ranks[name], name, total, _shown(Fraction(100 * total, maximum)))
            for name, total in totals.items()
        }
        gained = {name: before[name] - now[name] if name in before else "new" for name in now}
        labels = {name: f"{name} (guest)" if name in self._visitors else name for name in now}
        season: set[Line] = {
            (now[n], labels[n], _shown(means[n]), gained[n] if before else None) for n in now
        }
        for truth, lines in zip((result, season), self._tourney.printed_page(), strict=True):
            printed = {(*line[:2], *line[-2:]) for line in lines}
            if printed != truth:
                self._outcome.wrong.append(
                    f"Club {self._seed} printed {printed - truth}, and truly {truth - printed}."
                )


def _means(season: list[dict[str, int]]) -> dict[str, Fraction]:
    """Return each player's mean percent of the winner."""
    shares = defaultdict(list)
    for totals in season:
        for name, total in totals.items():
            shares[name].append(Fraction(100 * total, max(totals.values())))
    return {name: sum(values, Fraction()) / len(values) for name, values in shares.items()}


def _ranks(merits: Mapping[str, int | Fraction]) -> dict[str, int]:
    return {name: 1 + sum(other > own for other in merits.values()) for name, own in merits.items()}


def _shown(value: Fraction) -> Decimal:
    return (Decimal(value.numerator) / value.denominator).quantize(Decimal("0.01"), ROUND_HALF_UP)
