"""Who is who in the registry: finding duplicates, merging them, and forgetting a member."""

from tourney.desk.answers import Receipt
from tourney.desk.workspace import Desk, Sitting
from tourney.domain.duplicates import Lookalikes, likely_duplicates, merged
from tourney.domain.mates import pair
from tourney.domain.players import ANONYMOUS, Player, alphabetical, numbered_afresh
from tourney.domain.record import MatchRecord
from tourney.domain.text import fold
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import matches, players


def duplicates(desk: Desk) -> list[Lookalikes]:
    """Not those who were told apart, or who met in a match: they are two people."""
    with desk.reading() as sitting:
        registry = alphabetical(players.load(sitting.db), sitting.preferences.name_order)
        apart, attended = players.load_told_apart(sitting.db), matches.attendance(sitting.db)
    return [
        it
        for it in likely_duplicates(registry)
        if pair(it.one.id, it.other.id) not in apart
        and not attended[it.one.id] & attended[it.other.id]
    ]


def tell_apart(desk: Desk, one_id: str, other_id: str) -> Receipt:
    with desk.writing() as sitting:
        one, other = _two(sitting, one_id, other_id)
        players.tell_apart(sitting.db, one.id, other.id)
    return Receipt(
        _("{one} and {other} are two people.", one=one.full_label, other=other.full_label)
    )


def merge(desk: Desk, kept_id: str, dropped_id: str) -> Receipt:
    with desk.writing() as sitting:
        kept, dropped = _two(sitting, kept_id, dropped_id)
        own = matches.played_by(sitting.db, kept.id)
        if shared := [it for it in matches.played_by(sitting.db, dropped.id) if it in own]:
            raise Refusal(
                _(
                    "Both were checked in for “{match}”, so they cannot become one player. "
                    "If one was a mistake, retire that one.",
                    match=shared[0].name,
                )
            )
        player = merged(kept, dropped)
        players.merge(sitting.db, player, dropped)
    return Receipt(
        _(
            "{dropped} is now {kept}, with all results.",
            dropped=dropped.full_label,
            kept=player.full_label,
        )
    )


def forget(desk: Desk, player_id: str) -> Receipt:
    """Name and number go. Results stay, with the club and the category of their day."""
    with desk.writing() as sitting:
        player = sitting.player(player_id)
        if player.is_anonymous:
            return Receipt(_("Nothing changed."))
        nameless = Player(player.id, "", "", ANONYMOUS, guest=player.guest, retired=True)
        (nameless,) = numbered_afresh([nameless], players.load(sitting.db))
        players.save(sitting.db, [nameless])
        players.drop_relations(sitting.db, player)
        warnings = [
            _("The name may still be in a reason or as a clerk in “{match}”.", match=match.name)
            for match in matches.played_by(sitting.db, player.id)
            if _mentions(sitting.record(match.slug), player)
        ]
    desk.shred()
    summary = _(
        "The member is forgotten. The results stand as {player}.", player=nameless.full_label
    )
    advice = _("Snapshots, backups, exports and web pages from before still have the name.")
    return Receipt(summary, [advice], warnings)


def _two(sitting: Sitting, one: str, other: str) -> tuple[Player, Player]:
    if one == other:
        raise Refusal(_("Choose two different players."))
    return sitting.player(one), sitting.player(other)


def _mentions(record: MatchRecord, player: Player) -> bool:
    """Journals are never rewritten, so what people typed in them stays."""
    texts = {it.reason for it in record.rulings} | {it.reason for it in record.reopenings}
    texts |= {stamp.by for stamp in record.stamps}
    return any(fold(player.last_name) in fold(text) for text in texts)
