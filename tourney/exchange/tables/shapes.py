"""What one kind of list has to have, and what else it can use."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from tourney.exchange.tables.titles import NUMBERED_FIELDS, Field, Meaning


@dataclass(frozen=True)
class Shape:
    """The columns that one kind of list uses. It needs one field of each group in `needs`."""

    name: str  # Choices are remembered under this name, so it never changes.
    uses: Collection[Field]
    needs: tuple[Sequence[Field], ...]  # The first of a group is the one to ask for.
    advice: str  # This is translated and shown if a needed column is missing.
    lists_players: bool = True  # Each row is a player, and not a turn of a game.

    def missing(self, meanings: Mapping[int, Meaning]) -> list[Meaning]:
        """Return a meaning for each need that these columns do not meet."""
        fields = {meaning[0] for meaning in meanings.values()}
        unmet = (group[0] for group in self.needs if not fields.intersection(group))
        return [(field, int(field in NUMBERED_FIELDS)) for field in unmet]

    def is_met_by(self, meanings: Mapping[int, Meaning]) -> bool:
        return not self.missing(meanings)
