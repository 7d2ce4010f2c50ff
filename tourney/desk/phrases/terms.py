"""The names of things: papers, blocks, players, matches."""

from collections.abc import Sequence

from tourney.desk.core.snapshotter import Occasion, Snapshot
from tourney.domain.checking.codes import Stub
from tourney.domain.checking.verdicts import State
from tourney.domain.players.duplicates import Lookalikes
from tourney.domain.players.likeness import Likeness
from tourney.domain.players.player import Player
from tourney.domain.record.match import Block, Match
from tourney.domain.record.outline import MatchOutline
from tourney.domain.record.rounds import GameTable
from tourney.domain.record.scores import Source
from tourney.games.registry import game_of
from tourney.games.vocabulary import IN_CELLS, Vocabulary
from tourney.language import N_, _, enumeration, local_time, long_date, ngettext, numeral

_STATES = {
    State.MISSING: N_("missing"),
    State.SINGLE: N_("one paper"),
    State.AGREED: N_("agreed"),
    State.CONFLICT: N_("conflict"),
    State.RULED: N_("ruled"),
}
_LIKENESSES = {
    Likeness.NAME: N_("the same name"),
    Likeness.NUMBER: N_("the same number, but for its zeros"),
    Likeness.SPELLING: N_("nearly the same name"),
    Likeness.SURNAME: N_("the same name, with one part more"),
    Likeness.INITIAL: N_("the same initial and last name"),
}
_OCCASIONS = {
    Occasion.DRAW: N_("after the draw"),
    Occasion.ANNOUNCEMENT: N_("after an announcement"),
    Occasion.CLOSE: N_("after closing"),
    Occasion.ENTRY: N_("during the work"),
    Occasion.FORGETTING: N_("after forgetting a member"),
    Occasion.IMPORT: N_("before an import"),
    Occasion.RESTORE: N_("before a restore"),
    Occasion.MIGRATION: N_("before an update of Tourney"),
}


def snapshot(value: Snapshot) -> str:
    return f"{local_time(value.time)}, {_(_OCCASIONS[value.occasion])}"


def likeness(value: Likeness) -> str:
    return _(_LIKENESSES[value])


def lookalikes(pairs: Sequence[Lookalikes]) -> list[str]:
    return [
        _("{one} may be the same as {other}.", one=pair.other.full_label, other=pair.one.full_label)
        for pair in pairs
    ]


def other_name(listed: Player, ours: Player) -> str:
    """A file has another name for a number or an id that is known here."""
    return _(
        "Number {number} is {theirs} in the file, and {ours} here.",
        number=ours.number,
        theirs=listed.name,
        ours=ours.name,
    )


def state(value: State) -> str:
    return _(_STATES[value])


def source(value: Source, vocabulary: Vocabulary = IN_CELLS) -> str:
    """Name one of the two papers: a cell's, unless a game's vocabulary is given."""
    return _(vocabulary.first_paper if value is Source.SHEET else vocabulary.second_paper)


def block(value: Block) -> str:
    return _("Block {block}", block=value.number)


def part_of(match: Match, number: int) -> str:
    """Name a block in the words of the match's game, as in "Round 2"."""
    return _(game_of(match).vocabulary.block, n=number)


def moment(match: Match, turn: int) -> str:
    """Name a turn in the words of the match's game, for use within a sentence."""
    return _(game_of(match).vocabulary.turn, n=turn).lower()


def table(round_number: int, number: int) -> str:
    return _("Round {n}, table {table}", n=round_number, table=number)


def side(record: MatchOutline, players: Sequence[str]) -> str:
    return " & ".join(record.labels[player] for player in players)


def deductions(record: MatchOutline, played: GameTable) -> list[str]:
    ending = played.plays[-1]
    return [
        _(
            "{player} still holds {letters}: {score}.",
            player=record.labels[who],
            letters=rack,
            score=n,
        )
        for who, rack, n in zip(played.players, ending.letters_left, ending.scores, strict=False)
        if rack
    ]


def stub(value: Stub) -> str:
    parts = (source(value.source), _("Block {block}", block=value.block))
    return ", ".join((_("Cell {cell}", cell=value.cell), *map(str.lower, parts)))


def turns(value: Block) -> str:
    return _("turns {first}–{last}", first=value.first, last=value.last)


def occasion(match: Match) -> str:
    return " · ".join(filter(None, (match.name, match.place, long_date(match.date))))


def twins(others: Sequence[Match]) -> list[str]:
    return [
        _("“{match}” has the same date and mostly the same players.", match=other.name)
        for other in others
    ]


def some(names: Sequence[str], most: int = 6) -> str:
    """The names, or only how many if there are too many to read out."""
    if len(names) <= most:
        return enumeration(names)
    return ngettext("{n} player", "{n} players", len(names))


def attendance(first_turn: int, last_turn: int | None, vocabulary: Vocabulary = IN_CELLS) -> str:
    remarks = []
    if first_turn > 1:
        remarks.append(_("from turn {turn}", turn=first_turn))
    if last_turn is not None:
        remarks.append(_(vocabulary.left_early, n=last_turn))
    return ", ".join(remarks)


def membership(player: Player) -> str:
    marks = (_("guest") if player.guest else "", _("retired") if player.retired else "")
    return ", ".join(filter(None, marks))


def player(value: Player) -> str:
    """All that the registry says, for telling two players or two versions apart."""
    parts = (value.number, value.filed_name, value.club, value.category, numeral(value.strength))
    return " · ".join(filter(None, (*parts, membership(value))))
