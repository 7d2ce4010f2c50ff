"""Telling the rows of players from the rest: the maximum, a mean, a subheading or a footer."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from functools import cached_property

from tourney.domain.players.names import is_particle, name_key
from tourney.domain.players.word_order import is_first_name
from tourney.exchange.tables import row_labels
from tourney.exchange.tables.cells import cell_at, is_figure, is_text, number_in, shown
from tourney.exchange.tables.headers import Header
from tourney.exchange.tables.row_labels import is_heading, is_label, is_remark
from tourney.exchange.tables.shapes import Shape
from tourney.exchange.tables.titles import NAME_FIELDS, SCORE_FIELDS, Field

_MOST = 0.8
_LAST_ROWS = 4  # Sums and means stand among this many rows at the foot.


class RowKind(Enum):
    """What a row under the titles is. A game's turn counts as a player."""

    PLAYER = auto()
    MAXIMUM = auto()
    SUMMARY = auto()
    TEXT = auto()  # This is a subheading or a footer.
    SKIPPED = auto()  # The user chose to leave it out.
    SKIPPED_BEFORE = auto()  # The user left such a row out of an earlier file.


class RowJudge:
    """The rows of one table, with what they have in common, to hold each of them against."""

    def __init__(self, header: Header, shape: Shape) -> None:
        self._header, self._shape = header, shape
        self._texts = [[*map(shown, cells)] for _number, cells in header.rows]
        self._names = [
            " ".join(filter(None, self._in(texts, NAME_FIELDS))) for texts in self._texts
        ]
        self._figures = [[*map(number_in, self._in(texts, SCORE_FIELDS))] for texts in self._texts]

    def is_filler(self, index: int) -> bool:
        """Whether a row is only a ruled line, or the titles once more."""
        return self._repeats_titles(index) or not any(map(str.isalnum, "".join(self._cells(index))))

    def has_points(self, index: int) -> bool:
        return any(self._figures[index])

    def label(self, index: int) -> str:
        """Return a row's name, or else its number, or else the first text in it."""
        texts = self._texts[index]
        number = "".join(self._in(texts, [Field.NUMBER]))
        return self._names[index] or number or next(filter(is_text, texts), "")

    def kind(self, index: int) -> RowKind:
        label, cells = self.label(index), self._cells(index)
        is_alone = sum(bool(cell.strip()) for cell in cells) == 1
        if not self._shape.lists_players:
            is_text_only = is_label(label) and not row_labels.may_be_a_name(label)
            is_text_only = is_text_only or (is_alone and is_heading(label))
        elif is_label(label) and not self._is_called_max(index):
            return RowKind.MAXIMUM if row_labels.is_maximum_label(label) else RowKind.SUMMARY
        elif self._sums_up_the_others(index):
            return RowKind.SUMMARY
        else:
            is_text_only = (is_alone and self._is_no_name(index)) or self._is_footer(index)
        is_used = any(cell.strip() for cell in self._in(cells, self._shape.uses))
        return RowKind.PLAYER if is_used and not is_text_only else RowKind.TEXT

    def outscores_all_without_a_name(self, index: int) -> bool:
        """Whether a row may be the maximum under a word that we do not know."""
        if not (self.has_points(index) and self._has_odd_name(index)):
            return False
        pairs = zip(self._figures[index], self._highest, strict=True)
        return all((own or 0) >= highest for own, highest in pairs)

    def _has_odd_name(self, index: int) -> bool:
        """Whether a row has no first name, and is not written as the other names are."""
        name = self._names[index]
        is_odd = _is_unusual(name) and not any(map(is_first_name, name.split()))
        return is_odd and self._has_mostly_usual_names

    def _is_called_max(self, index: int) -> bool:
        """Whether "Max" or "Top" is a player here: one who is beaten, or among first names."""
        if not row_labels.may_be_a_name(self._names[index]):
            return False
        columns = zip(self._figures[index], *self._players_before(len(self._texts)), strict=True)
        is_beaten = [max(filter(None, others), default=0) > own for own, *others in columns if own]
        has_details = any(self._in(self._texts[index], [Field.PLACE, Field.NUMBER, Field.CLUB]))
        return has_details or 2 * sum(is_beaten) >= len(is_beaten) or not self._has_whole_names

    def _sums_up_the_others(self, index: int) -> bool:
        """Whether one of the last rows has the sums or the means of the players above it.

        A player can score the mean by chance, so a row with a name must also have a fraction.
        """
        own = self._figures[index]
        if index < len(self._texts) - _LAST_ROWS or not any(own):
            return False
        is_nameless = not self.label(index) or self._has_odd_name(index)
        # A row of sums just above would spoil the means.
        players = [
            self._figures[other]
            for other in self._named
            if other < index and not self._sums_up_the_others(other)
        ]
        may_be_sums = is_nameless or len(players) > 3
        may_be_means = is_nameless or any(figure % 1 for figure in filter(None, own))
        columns = [
            (figure, [*filter(None, above)])
            for figure, *above in zip(own, *players, strict=True)
            if figure and any(above)
        ]
        are_sums = all(figure == sum(above) for figure, above in columns)
        are_means = all(abs(figure - sum(above) / len(above)) <= 0.5 for figure, above in columns)
        is_derived = (may_be_sums and are_sums) or (may_be_means and are_means)
        return is_derived and any(len(above) > 1 for _figure, above in columns)

    def _is_no_name(self, index: int) -> bool:
        """Whether the only text in a row is something other than the name of a player."""
        name, texts = self._names[index], self._texts[index]
        if not name:  # A lone number or score is a player's row with a fault in it.
            is_sentence = any(map(is_text, texts)) and not self.label(index).isalnum()
            return is_sentence or (
                any(texts) and not any(self._in(texts, [Field.NUMBER, *SCORE_FIELDS]))
            )
        first, *others = name.split()
        is_above_titles = self._repeats_titles(index + 1) and self._is_set_apart(index)
        if is_heading(name) or is_remark(name) or is_above_titles:
            return True
        if not others:
            return self._has_whole_names and self._has_full_rows
        has_plain_words = any(word.islower() and not is_particle(word) for word in others)
        return first.istitle() and has_plain_words and self._is_set_apart(index)

    def _is_footer(self, index: int) -> bool:
        has_figures = any(map(is_figure, self._texts[index]))
        return not has_figures and is_remark(self.label(index)) and self._is_set_apart(index)

    def _is_set_apart(self, index: int) -> bool:
        """Whether a row is the first, or follows an empty row or another lone text."""
        if index == 0 or self._header.rows[index - 1][0] < self._header.rows[index][0] - 1:
            return True
        return self._has_full_rows and not self._is_full(index - 1)

    def _repeats_titles(self, index: int) -> bool:
        titles = [*filter(None, self._header.titles)]
        texts = [*filter(None, self._texts[index])] if index < len(self._texts) else []
        return len(texts) == len(titles) > 0 and [*map(name_key, texts)] == [*map(name_key, titles)]

    def _players_before(self, end: int) -> list[list[float | None]]:
        return [self._figures[index] for index in self._named if index < end]

    @cached_property
    def _named(self) -> list[int]:
        """The indexes of the rows that have what could be a player's name."""
        return [
            index
            for index, name in enumerate(self._names)
            if name and name not in self._header.titles
            if not (is_label(name) or is_heading(name) or is_remark(name))
        ]

    @cached_property
    def _has_whole_names(self) -> bool:
        """Whether the other names have two words or more, so that a single word stands out."""
        return _mostly([" " in self._names[index] for index in self._named if self._is_full(index)])

    @cached_property
    def _has_mostly_usual_names(self) -> bool:
        """Whether usual names are the majority, which a few labels in a short list do not undo."""
        return 2 * sum(_is_unusual(self._names[index]) for index in self._named) < len(self._named)

    @cached_property
    def _highest(self) -> list[float]:
        """The highest figure of a player in each column of scores."""
        columns = zip(*self._players_before(len(self._texts)), strict=True)
        return [max(filter(None, column), default=0) for column in columns]

    @cached_property
    def _has_full_rows(self) -> bool:
        """Whether the players have more in their rows than a name."""
        return _mostly([self._is_full(index) for index in self._named if " " in self._names[index]])

    def _is_full(self, index: int) -> bool:
        return sum(map(bool, self._texts[index])) > 1

    def _cells(self, index: int) -> list[str]:
        return self._header.rows[index][1]

    def _in(self, cells: Sequence[str], fields: Collection[Field]) -> list[str]:
        meanings = self._header.meanings.items()
        return [cell_at(cells, position) for position, (field, _n) in meanings if field in fields]


def _is_unusual(name: str) -> bool:
    """Whether a name is a single word, or has a word in lower case that is no particle."""
    words = name.split()
    return len(words) == 1 or any(word.islower() and not is_particle(word) for word in words)


def _mostly(findings: Sequence[bool]) -> bool:
    return sum(findings) >= _MOST * len(findings) > 0
