"""The interface through which the rest of Tourney asks what it needs to know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from tourney.domain.checking.doubts import Doubt
from tourney.domain.ranking.match_methods import RankingMethod
from tourney.domain.record.match import Match
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.rounds import Play
from tourney.domain.record.scores import Reading
from tourney.games.settings import Setting
from tourney.games.vocabulary import Vocabulary


class Game(ABC):
    """A game's defaults, seating, ranking, checks and vocabulary.

    A game derives from `CellGame` or `TableGame`, which say how it is organised. Its ranking
    and its pairing are abstract, so a new game must choose them.
    """

    has_rounds: bool
    vocabulary: Vocabulary
    settings: tuple[Setting, ...] = ()
    play_type: type[Play] = Play
    counts_for_the_draw = False  # Its matches then give strengths and earlier cell-mates.
    allows_negative_scores = False

    @property
    @abstractmethod
    def kind(self) -> str:
        """The name that is stored with a match, and that `match new --game` takes."""

    @property
    @abstractmethod
    def new_match_title(self) -> str:
        """The title of the page that creates a match. Mark it with N_."""

    @property
    @abstractmethod
    def ranking(self) -> RankingMethod:
        """The method by which the players of a match are ranked."""

    @property
    def title(self) -> str:
        return self.kind.title()

    def with_defaults(self, match: Match) -> Match:
        """Return a new match with the settings that this game starts from."""
        return match

    @abstractmethod
    def checks(self, record: MatchRecord) -> Iterator[tuple[str, bool]]:
        """Yield each part of a record that this game has rules for, and whether it obeys them."""

    @abstractmethod
    def doubts_about(self, readings: Sequence[Reading], after: MatchRecord) -> list[Doubt]:
        """Return the reasons to doubt new readings, given the record with them in it."""

    @abstractmethod
    def check_ruling(self, record: MatchRecord, player: str, block: int, score: int) -> list[str]:
        """Refuse a ruling that cannot be made, and return the reasons to doubt one that can."""
