"""Checking in a visitor by name alone, whether the registry knows that player or not."""

from collections.abc import Sequence
from dataclasses import replace

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.desk.core.transaction import Transaction, new_id
from tourney.desk.lineup.checkin import record_check_in
from tourney.desk.players.registry import register
from tourney.domain.players.directory import Directory
from tourney.domain.players.likeness import likeness
from tourney.domain.players.names import split_name
from tourney.domain.players.player import Player, search
from tourney.language import _, enumeration
from tourney.refusal import Confirmation, Refusal
from tourney.store import players


def check_in_visitor(
    desk: Desk, slug: str, name: str, is_guest: bool = True, is_sure: bool = True
) -> tuple[Player, Receipt]:
    """Check in the player who has this name or number, or else add a new one with that name.

    Unless `is_sure`, it asks before adding someone who resembles a player in the registry.
    """
    with desk.writing() as tx:
        record, registry = tx.open_record(slug), players.load(tx.db)
        player = _known_visitor(tx, registry, name)
        if player is None:
            alike = [p for p in registry if likeness(p.name, name)] or search(registry, name)
            if alike and not is_sure:
                question = _(
                    "The registry does have {players}. If you mean that player, type the number.",
                    players=enumeration(other.full_label for other in alike[:6]),
                )
                raise Confirmation(question, _("Add {name} as someone else", name=name))
            player = Player(new_id(), "", *split_name(name), guest=is_guest)
            player, warnings = register(tx, player)
        else:
            warnings = []
        receipt = record_check_in(tx, record, [player], None)
    return player, replace(receipt, warnings=[*warnings, *receipt.warnings])


def _known_visitor(tx: Transaction, registry: Sequence[Player], name: str) -> Player | None:
    """Return the one player with this number, name, or name and number. Refuse if it is unclear."""
    directory = Directory(registry, players.load_spellings(tx.db))
    fitting = [player for player in registry if player.full_label == name]
    fitting = fitting or directory.numbered(name) or directory.named(name)
    if len(fitting) > 1:
        labels = enumeration(player.full_label for player in fitting)
        raise Refusal(_("That fits {players}. Type the number.", players=labels))
    if not fitting and not any(map(str.isalpha, name)):
        raise Refusal(_("Nobody was found for “{query}”.", query=name))
    return next(iter(fitting), None)
