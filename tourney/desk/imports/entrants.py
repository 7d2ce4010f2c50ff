"""The players of a match from elsewhere: finding them in the registry, or adding them to it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.imports.reviews import Question, Review
from tourney.desk.registry import print_warnings, require_room
from tourney.desk.workspace import Sitting
from tourney.domain.players import Player, numbered_afresh
from tourney.domain.recognition import Doubt, recognise
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import players

_NEW = "new"


def admit(
    sitting: Sitting, review: Review, listed: Sequence[Player], file: str, by_name: bool = False
) -> dict[str, Player]:
    """The registry's player for each listed id. Whoever is in doubt is asked about."""
    registry = players.load(sitting.db)
    found = recognise(listed, registry, players.load_aliases(sitting.db), by_name)
    known, new, strangers = found.known, found.new, []
    for doubt in found.doubts:
        question = _question(doubt, file)
        answer = review.ask(question)
        if same := next((it for it in doubt.candidates if it.number == answer), None):
            known[doubt.listed.id] = same
            continue
        new.append(doubt.listed)
        if question.key in review.brief.answers:
            strangers += [(doubt.listed.id, other.id) for other in doubt.candidates]
    _require_one_each(listed, known)

    require_room(len(registry) + len(new))
    newcomers = numbered_afresh(new, registry)
    players.save(sitting.db, newcomers)
    for one, other in strangers:
        players.tell_apart(sitting.db, one, other)
    review.new += [_("Player {player}", player=phrases.player(it)) for it in newcomers]
    if newcomers:
        names = phrases.some([player.name for player in newcomers])
        review.notes.append(f"{file}: " + _("new in the registry: {players}.", players=names))
    review.doubtful += print_warnings(newcomers)
    _take_member_numbers(sitting, review, listed, known, [*registry, *newcomers])
    return known | {player.id: player for player in newcomers}


def _question(doubt: Doubt, file: str) -> Question:
    listed = doubt.listed
    options = {
        ours.number: _("This is {player}.", player=_introduced(ours)) for ours in doubt.candidates
    }
    if doubt.holder:
        text = _(
            "Number {number} is {theirs} in the file, and {ours} here.",
            number=listed.number,
            theirs=listed.name,
            ours=doubt.holder.name,
        )
        options[_NEW] = _("Someone else, who gets a temporary number.")
    else:
        text = _("{player} has a namesake here.", player=_introduced(listed))
        options[_NEW] = _("Add as a new player.")
    default = _NEW if doubt.has_own_number else None
    return Question(listed.id[:8], f"{file}: {text}", options, default)


def _introduced(player: Player) -> str:
    return ", ".join(filter(None, (player.full_label, player.club)))


def _require_one_each(listed: Sequence[Player], known: Mapping[str, Player]) -> None:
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


def _take_member_numbers(
    sitting: Sitting,
    review: Review,
    listed: Sequence[Player],
    known: Mapping[str, Player],
    registry: Sequence[Player],
) -> None:
    """A guest has become a member. In all else the registry here outweighs the file."""
    taken = {player.number for player in registry}
    for player in listed:
        ours = known.get(player.id)
        is_news = player.has_member_number and player.number not in taken
        if ours and is_news and not (ours.has_member_number or ours.is_anonymous):
            member = replace(ours, number=player.number, guest=player.guest)
            players.save(sitting.db, [member])
            review.changed.append(f"{phrases.player(ours)} → {phrases.player(member)}")
