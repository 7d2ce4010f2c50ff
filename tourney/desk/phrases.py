"""The domain's values in words, so that screen, paper and terminal all say the same."""

from collections.abc import Mapping, Sequence

from tourney.desk.safe import Occasion, Snapshot
from tourney.domain.announcements import Difference
from tourney.domain.codes import Stub
from tourney.domain.crosscheck import CrossCheck, Problem
from tourney.domain.duplicates import Likeness
from tourney.domain.hints import Hint
from tourney.domain.lineup import Change, ChangeKind, Place
from tourney.domain.match import Block, Match
from tourney.domain.players import Player
from tourney.domain.quality import Quality
from tourney.domain.record import MatchRecord
from tourney.domain.rounds import Table
from tourney.domain.scores import Source
from tourney.domain.standings import ProblemKind, Row
from tourney.domain.verdicts import State
from tourney.language import N_, _, enumeration, local_time, long_date, ngettext, numeral

_STATES = {
    State.MISSING: N_("missing"),
    State.SINGLE: N_("one paper"),
    State.AGREED: N_("agreed"),
    State.CONFLICT: N_("conflict"),
    State.RULED: N_("ruled"),
}
_HINTS = {
    Hint.TRANSPOSED: N_("Two digits may be transposed."),
    Hint.SWAPPED_PLAYERS: N_("The scores may be swapped with those of {player}."),
    Hint.RUNNING_TOTAL: N_("One paper may show the running total, the other the subtotal."),
    Hint.ADDITION: N_("There may be a slip in addition."),
}
_CHANGES = {
    ChangeKind.CHECK_IN: N_("Checked in: {players}"),
    ChangeKind.WITHDRAW: N_("Withdrawn: {players}"),
    ChangeKind.LEAVE: N_("Last turn set for {players}"),
    ChangeKind.REPLACE: N_("Replacement: {players}"),
    ChangeKind.DRAW: N_("Draw with seed {seed}"),
    ChangeKind.SWAP: N_("Swapped: {players}"),
    ChangeKind.MOVE: N_("Moved: {players}"),
    ChangeKind.UNDO: N_("Undone"),
}
_LIKENESSES = {
    Likeness.NAME: N_("the same name"),
    Likeness.NUMBER: N_("the same number, but for its zeros"),
    Likeness.SPELLING: N_("nearly the same name"),
    Likeness.INITIAL: N_("the same initial and last name"),
}
_OCCASIONS = {
    Occasion.DRAW: N_("after the draw"),
    Occasion.ANNOUNCEMENT: N_("after an announcement"),
    Occasion.CLOSE: N_("after closing"),
    Occasion.ENTRY: N_("during the work"),
    Occasion.IMPORT: N_("before an import"),
    Occasion.RESTORE: N_("before a restore"),
    Occasion.MIGRATION: N_("before an update of Tourney"),
}


def snapshot(value: Snapshot) -> str:
    return f"{local_time(value.time)}, {_(_OCCASIONS[value.occasion])}"


def likeness(value: Likeness) -> str:
    return _(_LIKENESSES[value])


def state(value: State) -> str:
    return _(_STATES[value])


def source(value: Source, at_tables: bool = False) -> str:
    if at_tables:
        return _("First paper") if value is Source.SHEET else _("Second paper")
    return _("Sheet") if value is Source.SHEET else _("Strip")


def block(value: Block) -> str:
    return _("Block {block}", block=value.number)


def part_of(match: Match, number: int) -> str:
    return _("Round {n}", n=number) if match.has_rounds else _("Block {block}", block=number)


def moment(match: Match, turn: int) -> str:
    return (_("Round {n}", n=turn) if match.has_rounds else _("Turn {n}", n=turn)).lower()


def table(round_number: int, number: int) -> str:
    return _("Round {n}, table {table}", n=round_number, table=number)


def side(record: MatchRecord, players: Sequence[str]) -> str:
    return " & ".join(record.labels[player] for player in players)


def deductions(record: MatchRecord, played: Table) -> list[str]:
    ending = played.plays[-1]
    return [
        _(
            "{player} still holds {letters}: {score}.",
            player=record.labels[who],
            letters=rack,
            score=n,
        )
        for who, rack, n in zip(played.players, ending.racks, ending.scores, strict=False)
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


def attendance(first_turn: int, last_turn: int | None, at_tables: bool = False) -> str:
    if at_tables:
        return "" if last_turn is None else _("stops after round {n}", n=last_turn)
    remarks = []
    if first_turn > 1:
        remarks.append(_("from turn {turn}", turn=first_turn))
    if last_turn is not None:
        remarks.append(_("left after turn {turn}", turn=last_turn))
    return ", ".join(remarks)


def presence(place: Place, cell: int) -> str:
    """What sets a player apart from those who sit in this cell from start to finish."""
    if place.cell != cell:
        last = place.seats[-1]
        return _("in cell {cell} from turn {turn}", cell=last.cell, turn=last.since)
    return attendance(place.first_turn, place.last_turn)


def part(record: MatchRecord, place: Place, cell: int) -> str:
    """A player's role in a cell. When a head leaves, the assistant takes over."""
    staying = record.lineup.staying(cell, record.match.turns)
    role = dict(zip(staying, (_("head"), _("assistant")), strict=False)).get(place)
    return ", ".join(filter(None, (role, presence(place, cell))))


def membership(player: Player) -> str:
    marks = (_("guest") if player.guest else "", _("retired") if player.retired else "")
    return ", ".join(filter(None, marks))


def player(value: Player) -> str:
    """All that the registry says, for telling two players or two versions apart."""
    parts = (value.number, value.filed_name, value.club, value.category, numeral(value.strength))
    return " · ".join(filter(None, (*parts, membership(value))))


def change(record: MatchRecord, value: Change) -> str:
    names = [record.labels[player] for player in value.subjects]
    if value.kind is ChangeKind.REPLACE and len(names) == 2:
        return _("{newcomer} replaces {leaver}", leaver=names[0], newcomer=names[1])
    if value.kind is ChangeKind.LEAVE and record.match.has_rounds and value.placed:
        last = value.placed[0].last_turn or record.match.turns
        return f"{some(names)} {attendance(1, last, at_tables=True)}"
    return _(_CHANGES[value.kind], players=some(names, 3), seed=value.draw and value.draw.seed)


def whereabouts(record: MatchRecord, problem: Problem) -> str:
    verdict = problem.verdict
    match, seat = record.match, record.seat(verdict.player, verdict.block)
    parts = [record.by_id[verdict.player].full_label, part_of(match, verdict.block.number).lower()]
    where = _("Table {n}", n=seat) if match.has_rounds else _("Cell {cell}", cell=seat)
    return ", ".join([*parts, where.lower()] if seat else parts)


def trouble(record: MatchRecord, problem: Problem) -> str:
    if record.match.has_rounds and problem.kind is not ProblemKind.MISSING:
        return _trouble_at_table(problem)
    return _trouble_in_cell(problem)


def _trouble_at_table(problem: Problem) -> str:
    verdict = problem.verdict
    if problem.kind is ProblemKind.SINGLE:
        return _("The other paper is awaited.")
    told = {source(it, True): account.score for it, account in verdict.accounts.items()}
    told[_("On screen")] = verdict.refereed
    return " ".join(f"{who}: {score}." for who, score in told.items() if score is not None)


def _trouble_in_cell(problem: Problem) -> str:
    verdict = problem.verdict
    match problem.kind:
        case ProblemKind.MISSING:
            return _("There is no score yet.")
        case ProblemKind.SINGLE if verdict.strip.score is None:
            return _("The strip is awaited.")
        case ProblemKind.SINGLE:
            return _("The sheet is awaited.")
        case ProblemKind.CONFLICT:
            return " ".join(_disagreements(problem))
        case ProblemKind.ABOVE_TOP if problem.turns:
            return _(
                "Above the top in turn {turns}. Is the score wrong, or the top?",
                turns=enumeration(problem.turns),
            )
        case ProblemKind.ABOVE_TOP:
            return _(
                "{score} is more than the tops together ({top}). Is the score wrong, or a top?",
                score=verdict.score,
                top=problem.top,
            )
        case ProblemKind.SLIPS:
            return _(
                "The slips of turn {turns} give {slips}, and the papers differ.",
                turns=enumeration(problem.turns),
                slips=_added(problem.slips),
            )
        case ProblemKind.FALLBACKS if problem.proposed is not None:
            return _(
                "More than three fallbacks. Proposed: 0 for turn {turns}, which makes {score}.",
                turns=enumeration(problem.turns),
                score=problem.proposed,
            )
        case ProblemKind.FALLBACKS:
            return _("More than three fallbacks. Proposed: 0 for each turn after the third.")


def hint(record: MatchRecord, problem: Problem) -> str:
    if problem.hint is None:
        return ""
    return _(_HINTS[problem.hint], player=record.labels.get(problem.swapped_with or ""))


def standing(row: Row | None) -> str:
    """A row in a few words, for comparing two lists."""
    if row is None:
        return _("not on the list")
    if row.total is None:
        return _("awaited")
    blocks = " + ".join(map(str, row.blocks))
    points = f"{blocks} = {row.total}" if len(row.blocks) > 1 else blocks
    place = _("place {rank}: {points}", rank=row.rank, points=points)
    return f"{place} ({row.category})" if row.category else place


def difference(labels: Mapping[str, str], value: Difference) -> str:
    return f"{labels[value.player]}: {' → '.join(before_and_after(value))}"


def before_and_after(value: Difference) -> tuple[str, str]:
    if value.before and value.after and value.is_only_the_place:
        return _("place {rank}", rank=value.before.rank), _("place {rank}", rank=value.after.rank)
    return standing(value.before), standing(value.after)


def notices(check: CrossCheck, after: int) -> list[str]:
    """What deserves a look, though it keeps no list provisional and no match open."""
    tops = [
        _(
            "Nobody reached the top of turn {turn}: it is {top}, and the best score is {best}.",
            turn=turn,
            top=top,
            best=best,
        )
        for turn, top, best in check.unreached_tops(after)
    ]
    return tops + [
        _(
            "{player}, {block}: a newer figure has set the ruling aside.",
            player=check.record.labels[verdict.player],
            block=part_of(check.record.match, verdict.block.number).lower(),
        )
        for verdict in check.lapsed_rulings()
        if verdict.block.last <= after
    ]


def repeats(quality: Quality) -> str:
    if not quality.repeats:
        return _("Nobody sits with an earlier cell-mate.")
    return ngettext(
        "{n} pair has sat together before.",
        "{n} pairs have sat together before.",
        len(quality.repeats),
    )


def strength_source(record: MatchRecord, quality: Quality) -> str:
    if record.goes_by_results and any(mean is not None for mean in quality.strengths.values()):
        return _("Strength is the mean percent of the winner over a player's last ten results.")
    return ""


def seating_warnings(record: MatchRecord) -> list[str]:
    return [
        _(
            "{player} is left alone in cell {cell}. Move this player to another cell, "
            "or someone to this one.",
            player=record.labels[place.player],
            cell=place.cell,
        )
        for place in record.lineup.alone(record.match.turns)
    ]


def shortcomings(record: MatchRecord, quality: Quality) -> list[str]:
    """The wishes that a seating does not meet, then its repeats."""
    labels = record.labels
    lines = [
        _(
            "{players} asked to sit apart, but share a cell.",
            players=enumeration(map(labels.get, p)),
        )
        for p in quality.unmet.apart
    ]
    lines += [
        _("{player} could not be given cell {cell}.", player=labels[player], cell=cell)
        for player, cell in quality.unmet.fixed
    ]
    for repeat in quality.repeats:
        message = (
            N_("Cell {cell}: {players} sat together in the last match too.")
            if repeat.in_last_match
            else N_("Cell {cell}: {players} have sat together before.")
        )
        players = enumeration(sorted(labels[player] for player in repeat.players))
        lines.append(_(message, cell=repeat.cell, players=players))
    return lines


def _added(points: Sequence[int]) -> str:
    return " + ".join(map(str, points)) + (f" = {sum(points)}" if points[1:] else "")


def _disagreements(problem: Problem) -> list[str]:
    sheet, strip = problem.verdict.sheet, problem.verdict.strip
    lines = []
    if None not in (sheet.score, strip.score) and sheet.score != strip.score:
        lines.append(_("Sheet {sheet}, strip {strip}.", sheet=sheet.score, strip=strip.score))
    lines += [
        _(
            "Turn {turn}: sheet {sheet}, strip {strip}.",
            turn=turn,
            sheet=sheet.turns[turn],
            strip=strip.turns[turn],
        )
        for turn in problem.turns
    ]
    for paper, account in problem.verdict.accounts.items():
        if not account.adds_up:
            message = (
                N_("{paper}: the running total goes down.")
                if (account.score or 0) < 0
                else N_("{paper}: the turns add up to {total}, not {score}.")
            )
            lines.append(
                _(message, paper=source(paper), total=account.sum_of_turns, score=account.score)
            )
    return lines
