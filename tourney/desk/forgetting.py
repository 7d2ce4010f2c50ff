"""Forgetting a member: the name and the number go everywhere, and the results stay."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from tourney.desk.answers import Receipt
from tourney.desk.matches import free_slug
from tourney.desk.safe import Occasion
from tourney.desk.workspace import Desk, Sitting
from tourney.domain.match import LONGEST_SLUG, Match
from tourney.domain.mentions import Mentions, name_parts
from tourney.domain.players import ANONYMOUS, Player, numbered_afresh
from tourney.domain.text import LONGEST_REASON
from tourney.exchange.word_lists import built_in
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import devices, free_text, matches, players, settings
from tourney.store.free_text import FreeText


def forget(desk: Desk, player_id: str) -> Receipt:
    """Results stay, with the club and the category of their day."""
    with desk.writing() as sitting:
        player = sitting.player(player_id)
        if player.is_anonymous:
            return Receipt(_("Nothing changed."))
        known_as = [it.name for it in players.load_spellings(sitting.db) if it.player == player.id]
        warnings = erase_mentions(sitting, player, known_as)
        nameless = Player(player.id, "", "", ANONYMOUS, guest=player.guest, retired=True)
        (nameless,) = numbered_afresh([nameless], players.load(sitting.db))
        players.save(sitting.db, [nameless])
        players.drop_relations(sitting.db, player)
    try:
        desk.shred()
    except Refusal:
        warnings.append(
            _(
                "The database could not be rewritten afterwards, so its unused parts may hold "
                "traces of the name. Make room on the disk, save a backup, and restore that."
            )
        )
    desk.safe.keep(Occasion.FORGETTING)
    if desk.safe.warnings:
        warnings.append(_("Until there is a new snapshot, restoring one brings the name back."))
    summary = _(
        "The member is forgotten. The results stand as {player}.", player=nameless.full_label
    )
    advice = _("Snapshots, backups, exports and web pages from before still have the name.")
    return Receipt(summary, [advice], warnings)


def erase_mentions(
    sitting: Sitting, player: Player, known_as: Sequence[str] = (), only: Match | None = None
) -> list[str]:
    """Put N.N. for a player in all free text, or in that of one match.

    Returns a warning for each match in which a part of the name stays, as it may be another's.
    """
    db = sitting.db
    others = [other for other in players.load(db) if other.id != player.id]
    mentions = Mentions(player, known_as, others, lambda text: text.upper() in built_in())
    attendance = matches.attendance(db)
    doubtful = set[str | None]()

    @cache
    def rivals(match_id: str | None) -> set[str]:
        is_hers = match_id in attendance[player.id]
        return name_parts(p for p in others if not is_hers or match_id in attendance[p.id])

    def edit(found: FreeText) -> str:
        text = mentions.erased(found.text, () if found.about == player.id else rivals(found.match))
        if mentions.is_in(text):
            doubtful.add(found.match)
        return text[:LONGEST_REASON]

    free_text.rewrite(db, edit, only.id if only else None)
    erased = [_rename(sitting, match, mentions) for match in ([only] if only else matches.load(db))]
    if not only:
        _rename_clerks(sitting, edit)
    return [
        _(
            "“{match}” still has a part of the name, which may mean someone or something else.",
            match=match.name,
        )
        for match in erased
        if match.id in doubtful and match.id in attendance[player.id]
    ]


def _rename(sitting: Sitting, match: Match, mentions: Mentions) -> Match:
    """A match may be named after a member. A surname alone there is more likely a village."""
    name, place, slug = (mentions.erased(t, None) for t in (match.name, match.place, match.slug))
    if slug != match.slug:
        slug = free_slug(slug[:LONGEST_SLUG], {other.slug for other in matches.load(sitting.db)})
    if (erased := replace(match, name=name, place=place, slug=slug)) != match:
        matches.save(sitting.db, erased)
    return erased


def _rename_clerks(sitting: Sitting, edit: Callable[[FreeText], str]) -> None:
    """Else the next figure would be signed with the name again."""
    clerk = sitting.preferences.clerk
    if (erased := edit(FreeText(clerk))) != clerk:
        settings.save(sitting.db, {"clerk": erased})
    for device in devices.load(sitting.db):
        if edit(FreeText(device.name)) != device.name:
            devices.remove(sitting.db, device)
