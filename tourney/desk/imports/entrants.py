"""Finding the players of an imported match in the registry, or adding them to it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.core.transaction import Transaction, new_id
from tourney.desk.imports.import_registry import ImportRegistry
from tourney.desk.imports.import_report import ImportReport
from tourney.desk.imports.questions import Question
from tourney.desk.players.clubs import club_doubts
from tourney.desk.players.registry import name_warnings, require_registry_room
from tourney.domain.players.club_names import current_name
from tourney.domain.players.directory import Directory, Spelling
from tourney.domain.players.duplicates import lookalikes_of
from tourney.domain.players.likeness import Likeness, is_abbreviation, likeness
from tourney.domain.players.player import Player, numbered_afresh
from tourney.domain.players.recognition import UncertainPlayer, recognise
from tourney.language import _, enumeration
from tourney.refusal import Refusal
from tourney.store import clubs, players

_NEW = "new"


def admit(
    tx: Transaction,
    report: ImportReport,
    listed: Sequence[Player],
    file: str,
    by_name: bool = False,
    registry: ImportRegistry | None = None,
    expects_typos: bool = False,
) -> dict[str, Player]:
    """Find or add each listed player in the registry, and return them keyed by listed id.

    The user is asked about doubtful cases. With `by_name`, a name that only one player has can be
    enough to recognise that player. An import of many lists passes the same `registry` each time.
    With `expects_typos`, a name that is slightly off is not presumed to be a new player's.
    """
    registry = registry or ImportRegistry(tx)
    index, merged_clubs = registry.index(), clubs.load_merged(tx.db)
    listed = [replace(player, club=current_name(player.club, merged_clubs)) for player in listed]
    aliases = players.aliases_among(tx.db, [player.id for player in listed])
    recognition = recognise(listed, index, aliases, by_name)
    known, new, told_apart = recognition.known, recognition.new, []
    report.notes += [f"{file}: {line}" for line in _spelling_notes(listed, known)]
    for doubt in recognition.doubts:
        is_likely_new = doubt.is_likely_new and not (expects_typos and doubt.is_slight)
        answer = report.ask(_question(doubt, file, is_likely_new))
        if same := next((other for other in doubt.candidates if other.number == answer), None):
            known[doubt.listed.id] = same
            continue
        new.append(doubt.listed)
        if not is_likely_new:
            told_apart += [(doubt.listed.id, other.id) for other in doubt.candidates]
    _require_distinct_players(listed, known)
    report.doubtful += [f"{file}: {line}" for line in club_doubts(tx, listed, known)]

    require_registry_room(len(index.players) + len(new))
    newcomers = [
        replace(player, id=new_id()) if player.id in index.directory.by_id else player
        for player in numbered_afresh(new, index.players if new else ())
    ]
    registry.add(newcomers)
    ours = known | {player.id: newcomer for player, newcomer in zip(new, newcomers, strict=True)}
    for one, other in told_apart:
        players.tell_apart(tx.db, ours[one].id, other)
    answered = (
        doubt.listed for doubt in recognition.doubts if not ours[doubt.listed.id].is_anonymous
    )
    registry.learn([Spelling.of(player, ours[player.id]) for player in answered])
    report.new += [_("Player {player}", player=phrases.player(player)) for player in newcomers]
    report.newcomers[file] += [player.name for player in newcomers]
    alike = lookalikes_of(newcomers, list(known.values()))
    apart = _("They are listed apart, so they count as two people.")
    report.doubtful += [f"{line} {apart}" for line in phrases.lookalikes(alike)]
    if not all(pair.other.has_member_number for pair in alike):
        report.notes.append(_("Players without a number get a temporary one that starts with T."))
    report.doubtful += name_warnings(listed, newcomers)
    _fill_in_details(registry, report, listed, known, index.directory)
    return ours


def _spelling_notes(listed: Sequence[Player], known: Mapping[str, Player]) -> list[str]:
    """Return a note for each player recognised under another spelling, so that the user knows."""
    return [
        _("{theirs} is {ours} here.", theirs=player.name, ours=ours.full_label)
        for player in listed
        if (ours := known.get(player.id))
        and not (ours.is_anonymous or player.is_anonymous)
        and likeness(ours.name, player.name) is not Likeness.NAME
    ]


def _question(doubt: UncertainPlayer, file: str, is_likely_new: bool) -> Question:
    listed = doubt.listed
    options = {
        ours.number: _("This is {player}.", player=_label_with_club(ours))
        for ours in doubt.candidates
    }
    options[_NEW] = _("Add as a new player.")
    if doubt.holder:
        text = phrases.other_name(listed, doubt.holder)
        if doubt.holder.number == listed.number:
            options[_NEW] = _("Someone else, who gets a temporary number.")
    elif doubt.is_slight:
        others = enumeration(ours.full_label for ours in doubt.candidates)
        text = _("{one} may be the same as {other}.", one=_label_with_club(listed), other=others)
    else:
        text = _("{player} has a namesake here.", player=_label_with_club(listed))
    return Question(listed.id[:8], f"{file}: {text}", options, _NEW if is_likely_new else None)


def _label_with_club(player: Player) -> str:
    return ", ".join(filter(None, (player.full_label, player.club)))


def _require_distinct_players(listed: Sequence[Player], known: Mapping[str, Player]) -> None:
    """Refuse a list in which two players were recognised as the same registered player."""
    first: dict[str, Player] = {}
    for player in (player for player in listed if player.id in known):
        if (other := first.setdefault(known[player.id].id, player)) is not player:
            raise Refusal(
                _(
                    "{one} and {other} both played, so they cannot both be {ours}.",
                    one=other.full_label,
                    other=player.full_label,
                    ours=known[player.id].full_label,
                )
            )


def _fill_in_details(
    registry: ImportRegistry,
    report: ImportReport,
    listed: Sequence[Player],
    known: Mapping[str, Player],
    directory: Directory,
) -> None:
    """Take a guest's new member number, or the first name behind an initial, from the file.

    For every other detail, the registry outweighs the file.
    """
    for player in listed:
        ours = known.get(player.id)
        if not ours or ours.is_anonymous or player.is_anonymous:
            continue
        fuller = ours
        is_free = player.has_member_number and not directory.exactly(player.number)
        if is_free and not ours.has_member_number:
            fuller = replace(fuller, number=player.number, guest=player.guest)
        if is_abbreviation(ours.name, player.name):
            fuller = replace(fuller, first_name=player.first_name, last_name=player.last_name)
        if fuller != ours:
            registry.change(fuller)
            report.changed.append(f"{phrases.player(ours)} → {phrases.player(fuller)}")
