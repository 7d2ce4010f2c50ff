"""The field for the turn from which a change to the line-up holds."""

from typing import Any

from flask import g

from tourney.desk.lineup.start_of_play import needs_a_turn, turn_or_first
from tourney.domain.text import clean, parse_whole
from tourney.web.current import desk
from tourney.web.forms.fields import FIGURE, Parsed


class FromTurn(Parsed[int]):
    """A turn that may stay empty for turn 1, until play may have begun.

    It is never filled in beforehand, because a page can stay open until long after the start.
    """

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(
            label,
            lambda text: turn_or_first(desk(), g.slug, parse_optional_turn(text)),
            render_kw=FIGURE | ({} if needs_a_turn(desk(), g.slug) else {"placeholder": "1"}),
            **options,
        )


def parse_optional_turn(text: str) -> int | None:
    return parse_whole(text, 1, 9999) if clean(text) else None
