"""Warnings about the way in which a name is written, whether it was typed or came from a file."""

from collections.abc import Collection

from tourney.desk.rendering import unprintable
from tourney.domain.players.odd_signs import odd_signs
from tourney.domain.players.player import Player
from tourney.language import _


def name_warnings(players: Collection[Player]) -> list[str]:
    """Warn of signs that belong in no name, and of letters that a PDF cannot show."""
    return odd_sign_warnings(players) + [
        _("{player}: {letters} cannot be printed in a PDF.", player=p.full_label, letters=letters)
        for p in players
        if (letters := unprintable(p.name + p.club + p.category))
    ]


def odd_sign_warnings(players: Collection[Player]) -> list[str]:
    """Warn once of each player, club and category with a sign that belongs in no name."""
    labels = dict.fromkeys(label for p in players for label in (p.club, p.category))
    signs = {player.full_label: odd_signs(player.name) for player in players}
    signs |= {label: odd_signs(label, is_a_person=False) for label in labels}
    return [
        _(
            "“{name}” has a sign that belongs in no name: {signs}. Check the spelling. If it came "
            "from a file, save that as XLSX, or as CSV in UTF-8.",
            name=name,
            signs=" ".join(odd),
        )
        for name, odd in signs.items()
        if odd
    ]
