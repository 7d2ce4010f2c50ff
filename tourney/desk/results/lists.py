"""Looking at the standings: as they are now, or as they were announced."""

from dataclasses import dataclass
from functools import cached_property

from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.ranking.match_ranking import standings_after
from tourney.domain.record.announcements import (
    Announcement,
    Difference,
    corrected_by,
    differences,
    is_contradicted,
    replacement_of,
)
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.standings import Standings
from tourney.games.game import Game
from tourney.games.registry import game_of
from tourney.language import _
from tourney.refusal import Refusal


@dataclass(frozen=True)
class StandingsList:
    """Standings with all that is needed to show them. A preview has no announcement."""

    record: MatchRecord
    standings: Standings
    announcement: Announcement | None = None
    file: str = ""  # of a list that is ranked straight from a spreadsheet
    notices: tuple[str, ...] = ()
    is_public: bool = False  # then it quotes no reason: that is free text, and may name someone
    is_being_corrected: bool = False  # The match has changed, and no new list is out yet.

    @property
    def game(self) -> Game:
        return game_of(self.record.match)

    @property
    def official(self) -> bool:
        return bool(self.announcement and self.announcement.official)

    @property
    def is_withdrawn(self) -> bool:
        """Whether this was the result, and the match was reopened."""
        own = self.announcement
        return bool(own and any(it.announcement == own.number for it in self.record.reopenings))

    @cached_property
    def replaced_by(self) -> int | None:
        """The number of the later list that corrects this one."""
        return (
            replacement_of(self.announcement, self.record.announcements)
            if self.announcement
            else None
        )

    @cached_property
    def earlier(self) -> list[Announcement]:
        """The versions of this list that went out before it."""
        if self.announcement is None:
            return []
        return corrected_by(self.announcement, self.record.announcements)

    @cached_property
    def changes(self) -> list[Difference]:
        return differences(self.earlier[-1].standings, self.standings) if self.earlier else []

    @property
    def reason(self) -> str:
        """Why the match was reopened for this correction."""
        reasons = {r.announcement: r.reason for r in self.record.reopenings}
        return (
            reasons.get(self.earlier[-1].number, "") if self.earlier and not self.is_public else ""
        )


def current(check: CrossCheck, after: int | None = None) -> StandingsList:
    """The standings as they are now. For a closed match the last ones are its result."""
    record = check.record
    game = game_of(record.match)
    if after is None and game.has_rounds and not record.official:
        after = record.current_block.last
    block = record.match.block_ending(after)
    if record.official and record.official.standings.after == block.last:
        return announced(check, record.official.number)
    return StandingsList(record, standings_after(check, block, game.ranking))


def announced(check: CrossCheck, number: int) -> StandingsList:
    """A list as it was frozen, which knows whether it still holds."""
    record = check.record
    if not 1 <= number <= len(record.announcements):
        raise Refusal(_("This match has no list {number}.", number=number))
    announcement = record.announcements[number - 1]
    standings = announcement.standings
    if record.official:
        return StandingsList(record, standings, announcement)
    scores = {player: [v.score for v in own] for player, own in check.verdicts.items()}
    is_reopened = standings.after == record.match.turns and any(
        reopening.announcement >= number for reopening in record.reopenings
    )
    is_being_corrected = is_reopened or is_contradicted(standings, scores)
    return StandingsList(record, standings, announcement, is_being_corrected=is_being_corrected)


def last_announced(record: MatchRecord, after: int) -> Announcement | None:
    lists = [a for a in record.announcements if a.standings.after == after and not a.official]
    return lists[-1] if lists else None
