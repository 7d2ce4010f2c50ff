"""All that is recorded about one match. Scores, conflicts and ranks are derived from it."""

import datetime
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from tourney.domain.announcements import FIRST_RULES, Announcement, Reopening
from tourney.domain.board import BoardStep, Game, Slip
from tourney.domain.directory import labels_of
from tourney.domain.lineup import Change, Lineup, standing_changes
from tourney.domain.match import Block, Match
from tourney.domain.places import Place
from tourney.domain.players import Player
from tourney.domain.rounds import Play, Round, Schedule
from tourney.domain.scores import Jotting, Reading, Ruling, Source, Stamp, Tops
from tourney.language import _
from tourney.refusal import Refusal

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
_WITHOUT_SCORES = ("lineup", "by_id", "entrants", "labels", "game", "slips_by_player", "schedule")


@dataclass(frozen=True)
class MatchRecord:
    """A match with everyone who was ever checked in, alphabetically, and its journals.

    A journal is only ever added to, oldest entry first, and names players by id.
    """

    match: Match
    players: tuple[Player, ...]
    changes: tuple[Change, ...]
    readings: tuple[Reading, ...]
    rulings: tuple[Ruling, ...]
    tops: tuple[Tops, ...]
    announcements: tuple[Announcement, ...]
    reopenings: tuple[Reopening, ...]
    board: tuple[BoardStep, ...] = ()
    slips: tuple[Slip, ...] = ()
    rounds: tuple[Round, ...] = ()
    plays: tuple[Play, ...] = ()

    def with_scores(self, readings: tuple[Reading, ...], rulings: tuple[Ruling, ...]) -> Self:
        """Shares what does not depend on scores, which in a large hall is slow to work out."""
        scored = replace(self, readings=readings, rulings=rulings)
        for name in _WITHOUT_SCORES:
            vars(scored)[name] = getattr(self, name)
        return scored

    @cached_property
    def lineup(self) -> Lineup:
        return Lineup.replay(self.changes)

    @cached_property
    def by_id(self) -> dict[str, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def entrants(self) -> list[Player]:
        return [player for player in self.players if player.id in self.lineup.places]

    @cached_property
    def labels(self) -> dict[str, str]:
        return labels_of(self.players)

    @property
    def goes_by_results(self) -> bool:
        """Whether the draw takes its strengths from earlier results, and not from the registry."""
        return self.match.strength_from_results or all(p.strength is None for p in self.entrants)

    @property
    def stamps(self) -> list[Stamp]:
        return [entry.stamp for journal in JOURNALS for entry in getattr(self, journal)]

    @property
    def last_touched(self) -> datetime.datetime | None:
        return max((stamp.at for stamp in self.stamps), default=None)

    @property
    def seed(self) -> int | None:
        seeds = [change.draw.seed for change in standing_changes(self.changes) if change.draw]
        return seeds[-1] if seeds else None

    @property
    def last_change(self) -> Change | None:
        """The one that an undo would take back."""
        return next(reversed(standing_changes(self.changes)), None)

    @property
    def official(self) -> Announcement | None:
        """The result, while the match is closed."""
        reopened = {reopening.announcement for reopening in self.reopenings}
        return next(
            (a for a in self.announcements if a.official and a.number not in reopened), None
        )

    @cached_property
    def was_closed_by_first_rules(self) -> bool:
        """Such a match keeps its result, so it is still read by the rules of that day."""
        return self.official is not None and self.official.rules == FIRST_RULES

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
        if self.match.has_rounds:
            return self.match.block(max([1, *counts, *(n for _who, n in self.schedule.refereed)]))
        half_in = [block for block, count in counts.items() if 2 * count >= len(self.entrants)]
        typed = (it.block for it in reversed(self.readings) if (it.player, it.block) in scored)
        return self.match.block(max([next(typed, 1), *half_in]))

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule.replay(self.rounds, self.plays)

    def played(self, player: str, block: Block) -> range:
        """Once a round has been drawn, it is played by those at its tables."""
        if paired := self.schedule.rounds.get(block.number):
            return block.turns if player in paired.table_of else range(0)
        return self.lineup.places[player].played(block)

    def seat(self, player: str, block: Block) -> int | None:
        """The number of the cell, or of the table."""
        if paired := self.schedule.rounds.get(block.number):
            return paired.table_of.get(player)
        return self.lineup.places[player].cell_at(block.last)

    @cached_property
    def game(self) -> Game:
        return Game.replay(self.board)

    @cached_property
    def standing_slips(self) -> dict[str, Slip]:
        """By key. Those that were played with letters that have been taken back are void."""
        calls, latest = {turn.call for turn in self.game.turns}, {it.key: it for it in self.slips}
        return {key: it for key, it in latest.items() if it.call in calls and not it.struck}

    @cached_property
    def slips_by_player(self) -> dict[str, dict[int, Slip]]:
        """And then by turn."""
        turns, found = (
            {turn.call: turn.number for turn in self.game.turns},
            defaultdict[str, dict[int, Slip]](dict),
        )
        for slip in (slip for slip in self.standing_slips.values() if slip.player):
            found[slip.player][turns[slip.call]] = slip
        return dict(found)

    def slip(self, key: str) -> Slip:
        if key not in self.standing_slips:
            raise Refusal(_("That slip is no longer there."))
        return self.standing_slips[key]

    @cached_property
    def given_tops(self) -> dict[int, int]:
        """The leader's: those of the words on the board, else those that were typed."""
        return dict(sorted((self.typed_tops | self.game.tops).items()))

    @property
    def typed_tops(self) -> dict[int, int]:
        scores = self.tops[-1].scores if self.tops else ()
        return {turn: top for turn, top in enumerate(scores, 1) if top is not None}

    def place(self, player: Player) -> Place:
        if player.id not in self.lineup.places:
            raise Refusal(_("{player} is not checked in for this match.", player=player.full_label))
        return self.lineup.places[player.id]

    def entrant(self, player_id: str) -> Player:
        if player_id not in self.lineup.places:
            raise Refusal(_("That player is not checked in for this match."))
        return self.by_id[player_id]

    def readings_of(self, player: str, block: int) -> list[Reading]:
        return self._readings.get((player, block), [])

    def revisions(self, player: str, block: int, source: Source) -> list[Jotting]:
        """Each version of one paper. Revision 0 is the blank one, before anything was typed."""
        readings = self.readings_of(player, block)
        return [Jotting(), *(self._counted(r) for r in readings if r.source is source)]

    def jotting(self, player: str, block: int, source: Source) -> Jotting:
        return self._papers.get((player, block), {}).get(source) or Jotting()

    def has_figures(self, player: str) -> bool:
        blocks = self.match.blocks
        return any(self.jotting(player, block.number, s) for block in blocks for s in Source)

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

    def _counted(self, reading: Reading) -> Jotting:
        return reading.jotting if self._is_in_place(reading) else Jotting()

    def _is_in_place(self, entry: Reading | Ruling) -> bool:
        """A figure belongs to the place on the stub that it came from.

        If the line-up has since changed that place, the player's own figure is unknown again.
        """
        if entry.origin is None:
            return True
        now = self.lineup.stub_place(entry.player, self.match.block(entry.block))
        return now is None or entry.origin.still_holds(now)

    @cached_property
    def _readings(self) -> dict[tuple[str, int], list[Reading]]:
        grouped = defaultdict(list)
        for reading in self.readings:
            grouped[reading.player, reading.block].append(reading)
        return grouped

    @cached_property
    def _papers(self) -> dict[tuple[str, int], dict[Source, Jotting]]:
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
