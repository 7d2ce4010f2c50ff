"""All that is recorded about one match. Scores, conflicts and ranks are derived from it."""

import datetime
from collections import Counter, defaultdict
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

from tourney.domain.record.match import Block
from tourney.domain.record.outline import MatchOutline
from tourney.domain.record.scores import Reading, Ruling, Source, Stamp, WrittenScore

JOURNALS = (
    "changes",
    "readings",
    "rulings",
    "tops",
    "announcements",
    "reopenings",
    "board",
    "slips",
    "rounds",
    "plays",
)
# Working these out again for each save would make a save slower as the hall gets larger.
_SHARED_WITH_THE_OUTLINE = (
    "lineup",
    "by_id",
    "labels",
    "board_game",
    "slips_by_player",
    "schedule",
)


@dataclass(frozen=True)
class MatchRecord(MatchOutline):
    """A whole match: its outline, with the readings and the rulings."""

    readings: tuple[Reading, ...] = ()
    rulings: tuple[Ruling, ...] = ()

    @classmethod
    def of(
        cls, outline: MatchOutline, readings: tuple[Reading, ...], rulings: tuple[Ruling, ...]
    ) -> Self:
        """Add scores to an outline, or put them in the place of those that a record has."""
        recorded = {field.name: getattr(outline, field.name) for field in fields(MatchOutline)}
        record = cls(**recorded, readings=readings, rulings=rulings)
        vars(record).update({name: getattr(outline, name) for name in _SHARED_WITH_THE_OUTLINE})
        return record

    @property
    def stamps(self) -> list[Stamp]:
        return [entry.stamp for journal in JOURNALS for entry in getattr(self, journal)]

    @property
    def last_touched(self) -> datetime.datetime | None:
        return max((stamp.at for stamp in self.stamps), default=None)

    @property
    def has_scores(self) -> bool:
        return bool(self.readings or self.rulings or self.plays)

    @cached_property
    def current_block(self) -> Block:
        """The break that the hall is in: the block last typed, unless a later one is half in.

        So one stub that came too early holds the desk there only until the next is typed.
        """
        scored = {key for key, papers in self._papers.items() if any(papers.values())}
        counts = Counter(block for _player, block in scored | self._rulings.keys())
        if self.schedule.rounds:
            return self.match.block(max([1, *counts, *(n for _who, n in self.schedule.refereed)]))
        half_in = [block for block, count in counts.items() if 2 * count >= len(self.entrants)]
        typed = (it.block for it in reversed(self.readings) if (it.player, it.block) in scored)
        return self.match.block(max([next(typed, 1), *half_in]))

    def readings_of(self, player: str, block: int) -> list[Reading]:
        return self._readings.get((player, block), [])

    def revisions(self, player: str, block: int, source: Source) -> list[WrittenScore]:
        """Each version of one paper. Revision 0 is the blank one, before anything was typed."""
        readings = self.readings_of(player, block)
        return [WrittenScore(), *(self._counted(r) for r in readings if r.source is source)]

    def written_score(self, player: str, block: int, source: Source) -> WrittenScore:
        return self._papers.get((player, block), {}).get(source) or WrittenScore()

    def has_figures(self, player: str) -> bool:
        blocks = self.match.blocks
        return any(self.written_score(player, block.number, s) for block in blocks for s in Source)

    def typist(self, player: str, block: int, source: Source) -> Stamp | None:
        """Of the figure that this paper has now, if it has one."""
        own = [it for it in self.readings_of(player, block) if it.source is source]
        return own[-1].stamp if own and self._counted(own[-1]) else None

    def rulings_of(self, player: str, block: int) -> list[Ruling]:
        return self._rulings.get((player, block), [])

    def history(self, player: str, block: int) -> list[Reading | Ruling]:
        """Readings and rulings in the order in which they were made, whatever the clock said."""
        entries: list[tuple[float, Reading | Ruling]] = [
            *enumerate(self.readings_of(player, block), 1)
        ]
        entries += [
            (ruling.readings_seen + 0.5, ruling) for ruling in self.rulings_of(player, block)
        ]
        return [entry for _position, entry in sorted(entries, key=lambda pair: pair[0])]

    def last_ruling(self, player: str, block: int) -> Ruling | None:
        """The latest ruling on a block, unless it was withdrawn."""
        return next((r for r in self.rulings_of(player, block)[-1:] if not r.withdrawn), None)

    def ruling(self, player: str, block: int) -> Ruling | None:
        """The ruling in force. A newer reading reopens the block, and so does another chair."""
        last = self.last_ruling(player, block)
        if last and last.readings_seen == len(self.readings_of(player, block)):
            return last if self._is_in_place(last) else None
        return None

    def _counted(self, reading: Reading) -> WrittenScore:
        return reading.written_score if self._is_in_place(reading) else WrittenScore()

    def _is_in_place(self, entry: Reading | Ruling) -> bool:
        """A figure belongs to the place on the stub that it came from.

        If the line-up has since changed that place, the player's own figure is unknown again.
        """
        if entry.origin is None:
            return True
        now = self.lineup.stub_position(entry.player, self.match.block(entry.block))
        return now is None or entry.origin.still_holds(now)

    @cached_property
    def _readings(self) -> dict[tuple[str, int], list[Reading]]:
        grouped = defaultdict(list)
        for reading in self.readings:
            grouped[reading.player, reading.block].append(reading)
        return grouped

    @cached_property
    def _papers(self) -> dict[tuple[str, int], dict[Source, WrittenScore]]:
        return {
            key: {reading.source: self._counted(reading) for reading in readings}
            for key, readings in self._readings.items()
        }

    @cached_property
    def _rulings(self) -> dict[tuple[str, int], list[Ruling]]:
        grouped = defaultdict(list)
        for ruling in self.rulings:
            grouped[ruling.player, ruling.block].append(ruling)
        return grouped
