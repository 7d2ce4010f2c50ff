"""Warnings about the way in which a name is written, whether it was typed or came from a file."""

from collections.abc import Collection

from tourney.desk.rendering import unprintable
from tourney.domain.players.odd_signs import doubt_about
from tourney.domain.players.player import Player
from tourney.language import _


def name_warnings(listed: Collection[Player], stored: Collection[Player]) -> list[str]:
    """Warn of odd signs in what was typed or listed, and of stored letters that a PDF lacks."""
    return odd_sign_warnings(listed) + [
        _("{player}: {letters} cannot be printed in a PDF.", player=p.full_label, letters=letters)
        for p in stored
        if (letters := unprintable(p.name + p.club + p.team + p.category))
    ]


def odd_sign_warnings(players: Collection[Player]) -> list[str]:
    """Warn once of each player, club and category with a sign that belongs in no name."""
    labels = dict.fromkeys(label for p in players for label in (p.club, p.category))
    doubts = [doubt_about(player.name) for player in players]
    doubts += [doubt_about(label, is_a_person=False) for label in labels]
    return list(dict.fromkeys(filter(None, doubts)))
