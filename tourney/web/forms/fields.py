"""Form fields that read their text with the same parsers as files and commands do."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Any, Generic, TypeVar

from flask import request
from flask_wtf import FlaskForm
from wtforms import HiddenField, SelectField, StringField, ValidationError
from wtforms.widgets import HiddenInput

from tourney.domain.players.player import Player
from tourney.domain.text import parse_id, parse_text, parse_whole
from tourney.language import _
from tourney.refusal import Refusal

T = TypeVar("T")
Named = TypeVar("Named", bound=StrEnum)

FIGURE = {"inputmode": "numeric", "class": "figure"}  # The HTML attributes of a number's field.


class DeskForm(FlaskForm):
    """The base of every form that is posted.

    Forms that share a page have a prefix each, and only the one that was sent takes the data. A
    `fresh` form never does. Labels are marked with N_, and translated where they are shown.
    """

    revision = HiddenField()  # Only forms that could overwrite another's change use this.
    form_token = HiddenField(default=lambda: secrets.token_hex(8))  # See web/submissions.py.

    def __init__(self, prefix: str = "", fresh: bool = False, **data: Any) -> None:
        is_addressed = not prefix or any(name.startswith(f"{prefix}-") for name in request.form)
        self._was_sent = request.method == "POST" and is_addressed and not fresh
        if not self._was_sent:
            data["formdata"] = None
        super().__init__(prefix=prefix, **data)  # type: ignore[no-untyped-call]

    def is_submitted(self) -> bool:
        return self._was_sent

    @property
    def seen(self) -> str:
        """The revision that the form was loaded with, or "" if it has none."""
        return self.revision.data or ""


class ButtonForm(DeskForm):
    """A form that counts as sent only if its button was pressed. `pressed` has its value."""

    pressed = StringField()

    def __init__(self, prefix: str, **data: Any) -> None:
        super().__init__(prefix, fresh=f"{prefix}-pressed" not in request.form, **data)


class Parsed(StringField, Generic[T]):
    """A text field that keeps the typing in `data` and, once validated, its meaning in `value`."""

    value: T

    def __init__(self, label: str, parse: Callable[[str], T], **options: Any) -> None:
        super().__init__(label, **options)
        self._parse = parse

    def pre_validate(self, form: Any) -> None:
        try:
            self.value = self._parse(self.data or "")
        except Refusal as refusal:
            raise ValidationError(refusal.reason) from refusal


class Whole(Parsed[int]):
    """A field for a whole number from `lowest` to `highest`."""

    def __init__(self, label: str, lowest: int = 1, highest: int = 9999, **options: Any) -> None:
        super().__init__(
            label,
            lambda text: parse_whole(text, lowest, highest),
            render_kw=FIGURE,
            **options,
        )


class Id(Parsed[str]):
    """The hidden id of what a form creates, so that sending the form twice creates only one."""

    widget = HiddenInput()

    def __init__(self, **options: Any) -> None:
        super().__init__("", parse_id, **options)


class Choice(SelectField):
    """A drop-down list from which something must be chosen."""

    def pre_validate(self, form: Any) -> None:
        if not self.data or self.data not in (value for value, *_rest in self.iter_choices()):
            raise ValidationError(_("Choose one from the list."))

    def offer_players(self, players: Iterable[Player]) -> None:
        """Make these players the choices, after an empty one."""
        self.choices = {"": "–"} | {player.id: player.full_label for player in players}


def texts_by_player(players: Iterable[Player]) -> dict[str, str]:
    """Return the text that was sent under each player's id. A refusal names the player."""
    texts = {}
    for player in players:
        if player.id in request.form:
            try:
                texts[player.id] = parse_text(request.form[player.id])
            except Refusal as refusal:
                raise Refusal(f"{player.full_label}: {refusal.reason}") from refusal
    return texts


def directions() -> dict[str, str]:
    """Return the choices for a word's direction. Each starts with its letter, to choose by key."""
    return {"H": "H →", "V": "V ↓"}


def choices_of(words: Mapping[Named, str]) -> Callable[[], dict[str, str]]:
    """Return a function that gives these choices, translated anew for each request."""
    return lambda: {value.value: _(text) for value, text in words.items()}


def required(parse: Callable[[str], str]) -> Callable[[str], str]:
    """Wrap a parser so that it refuses an empty result."""

    def parse_required(text: str) -> str:
        if value := parse(text):
            return value
        raise Refusal(_("Fill this in."))

    return parse_required
