"""Tourney as the hall sees it: what can be typed, and the words and papers that come back."""

import datetime
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from tourney.desk import Desk, Receipt, Upload, match_settings, matches
from tourney.desk.core.transaction import new_id
from tourney.desk.hall import hand_in, phones
from tourney.desk.imports import ImportOptions
from tourney.desk.imports.members import import_members
from tourney.desk.lineup import attendance, checkin, reprints, seating
from tourney.desk.players import registry
from tourney.desk.printing.score_papers import named_papers
from tourney.desk.printing.standings import heading
from tourney.desk.results import announcing, lists
from tourney.desk.scoring import entry, rulings, stubs
from tourney.domain.checking.codes import Stub, code_of, looks_like_a_code
from tourney.domain.record.match import Match
from tourney.domain.record.scores import UNKNOWN, Source, parse_subtotal
from tourney.language import set_language
from tourney.refusal import Refusal

_SLUG = "day"


@dataclass(frozen=True)
class ReadOut:
    """A list of standings as it is printed. Its totals and ranks are keyed by name."""

    is_provisional: bool
    totals: dict[str, int | None]
    ranks: dict[str, int | None]
    notices: tuple[str, ...]


@dataclass(frozen=True)
class PhonePage:
    """The page on a cell's phone, as it was when it was loaded."""

    sheet: hand_in.CellSheet
    block: int

    @property
    def names(self) -> list[str]:
        return [line.label for line in self.sheet.asked]


class Workstation:
    """A real Tourney with one match, in which players are named by their member number.

    Each method that changes the line-up returns Tourney's advice, or an empty list if Tourney
    refuses the change.
    """

    def __init__(self, database: Path, running_totals: bool, by_phone: bool) -> None:
        set_language("en")
        self._database, self._ids = database, dict[str, str]()
        self.restart()
        day = datetime.date(2027, 1, 16)
        self._match = Match(
            new_id(), _SLUG, "Day", day, running_totals=running_totals, by_phone=by_phone
        )
        match_settings.create(self._desk, self._match)

    def restart(self) -> None:
        """Open the database anew, as after closing and starting Tourney."""
        self._desk = Desk(self._database)
        # Nobody restores a simulated day, so its snapshots are skipped.
        self._desk.snapshotter.take_soon = lambda _kind: None

    def import_members(
        self, rows: Sequence[tuple[str, str, int | None]], other_people: Collection[str]
    ) -> None:
        """Import rows of number, name and strength.

        `other_people` has the numbers that now belong to someone else. Their rows are skipped.
        """
        lines = [f"{number};{name};{strength or ''}" for number, name, strength in rows]
        upload = Upload("members.csv", "\n".join(["number;name;strength", *lines]).encode())
        answers = {f"row-{n}": "skip" for n, row in enumerate(rows, 2) if row[0] in other_people}
        import_members(self._desk, upload, ImportOptions(answers=answers)).receipt()
        self._ids = {player.number: player.id for player in registry.everyone(self._desk)}

    def draw(self, numbers: Sequence[str], seed: int) -> None:
        """Check these players in, and draw the cells."""
        checkin.check_in(self._desk, _SLUG, [self._ids[number] for number in numbers])
        seating.draw(self._desk, _SLUG, seed)

    def print_papers(self, cell: int | None) -> dict[int, tuple[list[str], str]]:
        """Print the papers of one cell, or of all. Return each sheet's names and its secret."""
        record, cells = matches.record(self._desk, _SLUG), None if cell is None else [cell]
        papers = named_papers(record, phones.secrets_for_printing(self._desk, _SLUG), cells)
        reprints.note_papers(self._desk, record, cells)
        return {
            int(sheet.label.split()[-1]): ([chair.name for chair in sheet.chairs], sheet.secret)
            for sheet in papers.cells
        }

    def outdated_papers(self) -> list[int]:
        return reprints.outdated(self._desk, _SLUG)

    def dismiss_reprint(self, cell: int) -> None:
        reprints.note_corrected_by_hand(self._desk, _SLUG, cell)

    def check_in(self, number: str, turn: int | None) -> list[str]:
        return self._advice(checkin.check_in, [self._ids[number]], turn)

    def withdraw(self, number: str) -> list[str]:
        return self._advice(attendance.withdraw, [self._ids[number]])

    def leave(self, number: str, last_turn: int) -> list[str]:
        return self._advice(attendance.leave, self._ids[number], last_turn)

    def substitute(self, leaver: str, newcomer: str, turn: int) -> list[str]:
        return self._advice(attendance.substitute, self._ids[leaver], self._ids[newcomer], turn)

    def move(self, number: str, cell: int, turn: int) -> list[str]:
        return self._advice(seating.move, self._ids[number], cell, turn)

    def swap(self, one: str, other: str, turn: int) -> list[str]:
        return self._advice(seating.swap, self._ids[one], self._ids[other], turn)

    def type_stub(self, cell: int, block: int, paper: str, texts: list[str], accept: bool) -> bool:
        """Type a stub's fields in order, as on the number pad. Return False for the low tone.

        Extra figures land at the prompt, where they do nothing. If there are too few, the code of
        the next stub lands in a field.
        """
        code = code_of(Stub(cell, block, Source(paper)), self._match)
        try:
            stops, typed = stubs.open_stub(self._desk, _SLUG, code).stops, {}
            for line, text in zip(stops, [*texts, *[code] * len(stops)], strict=False):
                if isinstance(line, stubs.EmptyChair):
                    stubs.require_empty(line, text)
                    continue
                signs = (text == UNKNOWN, looks_like_a_code(text))
                typed[line.player] = entry.TypedLine(
                    line.chair, line.revision, parse_subtotal(text), {}, *signs
                )
            entry.save_stub(self._desk, _SLUG, code, typed, accept)
        except Refusal:
            return False
        return True

    def open_block(self, block: int) -> None:
        phones.open_block(self._desk, _SLUG, block)

    def phone_page(self, secret: str) -> PhonePage | None:
        """Give a sheet's secret, and return the page if a block is open for that cell."""
        cell = phones.cell_with(self._desk, self._match, secret)
        sheet = hand_in.sheet_of(self._desk, _SLUG, cell) if cell else None
        return PhonePage(sheet, sheet.block.number) if sheet and sheet.block else None

    def hand_in(self, page: PhonePage, figures: Sequence[int]) -> bool:
        """Send a figure for each name on a page, past any warning. Return False if refused."""
        typed = {
            line.player: entry.TypedLine(line.chair, line.revision, parse_subtotal(str(figure)), {})
            for line, figure in zip(page.sheet.asked, figures, strict=True)
        }
        try:
            hand_in.hand_in(self._desk, _SLUG, page.sheet.cell, page.block, typed, True)
        except Refusal:
            return False
        return True

    def rule(self, number: str, block: int, score: int) -> None:
        """Make a ruling, and ignore it if Tourney refuses."""
        try:
            rulings.rule(self._desk, _SLUG, self._ids[number], block, score, "recounted")
        except Refusal:
            return

    def queue(self, block: int, with_questions: bool) -> list[tuple[str, int]]:
        """Return the name and the block of each matter that the cross-check wants looked into."""
        check = matches.crosscheck(self._desk, _SLUG)
        verdicts = [problem.verdict for problem in check.problems(7 * block)]
        verdicts += check.lapsed_rulings()
        matters = [(verdict.player, verdict.block) for verdict in verdicts]
        if with_questions:
            matters += [(q.player, q.block) for q in check.open_totals(7 * block)]
        return [
            (check.record.labels[player], matter_block.number) for player, matter_block in matters
        ]

    def announce(self, block: int) -> ReadOut:
        return _read_out(announcing.announce(self._desk, _SLUG, 7 * block))

    def close(self) -> ReadOut:
        announcing.close(self._desk, _SLUG)
        return _read_out(lists.current(matches.crosscheck(self._desk, _SLUG)))

    def _advice(self, action: Callable[..., Receipt], *arguments: object) -> list[str]:
        try:
            receipt = action(self._desk, _SLUG, *arguments)
        except Refusal:
            return []
        return [receipt.summary, *receipt.details, *receipt.warnings]


def _read_out(listing: lists.StandingsList) -> ReadOut:
    rows = {listing.record.labels[row.player]: row for row in listing.standings.rows}
    return ReadOut(
        listing.standings.provisional,
        {name: row.total for name, row in rows.items()},
        {name: row.rank for name, row in rows.items()},
        heading(listing).notices,
    )
