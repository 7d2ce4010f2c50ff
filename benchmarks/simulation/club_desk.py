"""Tourney as a club's secretary sees it: the grid, and the page that ends the evening."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tourney.desk import evenings, match_bin, match_settings, matches
from tourney.desk.core.desk import Desk
from tourney.desk.core.transaction import new_id
from tourney.desk.imports.members import import_members
from tourney.desk.lineup import regulars, seating
from tourney.desk.lineup.visitors import check_in_visitor
from tourney.desk.printing.evening import evening_report
from tourney.desk.results import announcing, lists
from tourney.desk.scoring import grid
from tourney.desk.scoring.entry import Clash
from tourney.desk.scoring.grid_entry import TypedFigure, save_figure
from tourney.desk.scoring.recording import DoubtfulEntry
from tourney.desk.scoring.tops import set_maximum
from tourney.domain.record.match import Match
from tourney.domain.record.scores import Source
from tourney.exchange.upload import Upload
from tourney.language import set_language
from tourney.refusal import Refusal

Line = tuple[object, ...]


class Tab:
    """A browser tab with a grid, which knows each field's revision from when it last saw it."""

    def __init__(self, desk: Desk, slug: str, paper: str, by_cell: bool) -> None:
        self._desk, self._slug, self._source = desk, slug, Source(paper)
        listed = regulars.regulars_of(desk, slug)
        rows = grid.rows_of(matches.record(desk, slug), listed, self._source, by_cell)
        self._ids = {row.label: row.player.id for row in rows}
        self._revisions = {(r.label, f.block.number): f.revision for r in rows for f in r.fields}

    @property
    def names(self) -> list[str]:
        return list(self._ids)

    def type(self, name: str, block: int, text: str, insist: bool = False) -> str:
        """Type one field, and return how it is marked: saved, clash, doubted or refused."""
        player = self._ids[name]
        typed = TypedFigure(player, block, self._source, text, self._revisions[name, block])
        try:
            saved = save_figure(self._desk, self._slug, typed, insist)
        except Clash as clash:
            self._revisions[name, block] = clash.revisions[player]
            return "clash"
        except Refusal as refusal:
            return "doubted" if isinstance(refusal, DoubtfulEntry) else "refused"
        self._revisions[name, block] = saved.field.revision
        return "saved"


class ClubDesk:
    """A real Tourney with one club's season, in which players go by their names."""

    def __init__(self, database: Path, members: Sequence[str], **settings: Any) -> None:
        set_language("en")
        self._desk = Desk(database)
        # Nobody restores a simulated evening, so its snapshots are skipped.
        self._desk.snapshotter.take_soon = lambda _kind: None
        import_members(
            self._desk, Upload("a.csv", "\n".join(["name", *members]).encode())
        ).receipt()
        first = Match(new_id(), "first", "Evening", datetime.date(2027, 1, 5), season="s")
        self._match = replace(first, **settings)

    def start(self) -> None:
        """Make the evening that comes a week after the last one."""
        match = match_settings.like(self._match, self._match.date + datetime.timedelta(weeks=1))
        self._match = match_settings.create(self._desk, match).match

    def open_grid(self, paper: str, by_cell: bool = False) -> Tab:
        return Tab(self._desk, self._match.slug, paper, by_cell)

    def add(self, name: str) -> None:
        check_in_visitor(self._desk, self._match.slug, name)

    def draw(self, names: Sequence[str], seed: int) -> None:
        listed = regulars.regulars_of(self._desk, self._match.slug)
        present = [player.id for player in listed if player.name in names]
        seating.draw(self._desk, self._match.slug, seed, present=present)

    def set_maximum(self, maximum: int) -> None:
        set_maximum(self._desk, self._match.slug, maximum)

    def open_matters(self) -> list[tuple[str, int]]:
        """Return the name and the block of each score that keeps the evening from closing."""
        check = matches.crosscheck(self._desk, self._match.slug)
        verdicts = (problem.verdict for problem in check.problems(self._match.turns))
        return [(check.record.labels[v.player], v.block.number) for v in verdicts]

    def end(self) -> None:
        evenings.end(self._desk, self._match.slug)

    def reopen(self) -> None:
        announcing.reopen(self._desk, self._match.slug, "A player points out a mistake")

    def move_to_the_bin(self) -> None:
        match_bin.delete(self._desk, self._match.slug)

    def printed_page(self) -> tuple[Sequence[Line], Sequence[Line]]:
        """Return the lines of the result, and those of the season."""
        listing = lists.current(matches.crosscheck(self._desk, self._match.slug))
        result, season = evening_report(self._desk, listing).tables
        return result.rows, season.rows
