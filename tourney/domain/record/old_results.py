"""A match that was scored without Tourney, rebuilt from its list of names and scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tourney.domain.players.names import NameOrder
from tourney.domain.players.player import Player, alphabetical
from tourney.domain.record.lineup import Change, ChangeKind
from tourney.domain.record.match import Match
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.places import Place
from tourney.domain.record.scores import Reading, Source, Stamp, Tops, WrittenScore


@dataclass(frozen=True)
class OldResult:
    """The scores of a match that was played without Tourney, as read from a list.

    Each player has a written score for each block. An empty one is unknown.
    """

    turns: int
    breaks: tuple[int, ...]
    scores: Mapping[Player, Sequence[WrittenScore]]
    wrong_totals: Mapping[int, str]  # Each row whose total is wrong has a message here.
    running_totals: bool = False
    maximum: int | None = None


def record_of(
    result: OldResult, match: Match, order: NameOrder, stamp: Stamp, file: str
) -> MatchRecord:
    """Build a match record from an old result.

    The list stands in for the sheets. There are no strips to check it against, so one entry
    suffices.
    """
    ids = tuple(player.id for player in result.scores)
    return MatchRecord(
        replace(
            match,
            turns=result.turns,
            breaks=result.breaks,
            running_totals=result.running_totals,
            single_entry=True,
        ),
        tuple(alphabetical(result.scores, order)),
        changes=(Change(ChangeKind.CHECK_IN, stamp, ids, tuple(map(Place, ids))),),
        tops=(Tops((), stamp, result.maximum),) if result.maximum else (),
        readings=tuple(
            Reading(player.id, block, Source.SHEET, written_score, stamp, file)
            for player, written_scores in result.scores.items()
            for block, written_score in enumerate(written_scores, 1)
            if written_score
        ),
    )
