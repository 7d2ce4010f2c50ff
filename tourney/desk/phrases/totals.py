"""Wording for running totals that the papers leave open, or that earlier rules read otherwise."""

from dataclasses import replace

from tourney.desk.phrases.terms import source
from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.checking.verdicts import OpenTotal
from tourney.domain.ranking.match_ranking import standings_after
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Source
from tourney.games.registry import game_of
from tourney.language import _, enumeration


def open_total(record: MatchRecord, question: OpenTotal) -> str:
    """Explain why the papers leave a total open, quoting the figures as they were written."""
    block = question.block
    figures = ", ".join(
        f"{source(paper).lower()} {subtotal.points}"
        for paper in Source
        if (subtotal := record.written_score(question.player, block.number, paper).subtotal)
    )
    written = _("After turn {turn}: {figures}.", turn=block.last, figures=figures)
    if question.predecessor:
        other = record.labels[question.predecessor]
        cause = _("Does that include the points of {player}, who had this chair?", player=other)
    else:
        cause = _(
            "Before this block the total was {total}, but not on both papers. The table may have "
            "mended its papers, or carried on.",
            total=question.before,
        )
    return f"{written} {cause}"


def open_totals(check: CrossCheck, after: int) -> list[str]:
    """Describe each total that is in doubt after this turn, with the figure that counts for now."""
    block_count = check.record.match.block_ending(after).number
    return [
        _(
            "{player}, block {block}. {why} For now {score} counts for this block, and {total} in "
            "all. A ruling on the block settles it.",
            player=check.record.by_id[question.player].full_label,
            block=question.block.number,
            why=open_total(check.record, question),
            score=question.score,
            total=sum(
                verdict.score or 0 for verdict in check.verdicts[question.player][:block_count]
            ),
        )
        for question in check.open_totals(after)
    ]


def outdated_rules(record: MatchRecord) -> list[str]:
    """Return a notice if today's rules would change or question a closed match's totals."""
    result = record.official
    if not (result and result.kept):
        return []
    check = CrossCheck(replace(record, announcements=(), reopenings=()))
    standings = standings_after(check, record.match.blocks[-1], game_of(record.match).ranking)
    today = {row.player: row for row in standings.rows}
    lines, asked = [], []
    for row in result.standings.rows:
        now, player = today[row.player], record.labels[row.player]
        if now.total != row.total:
            lines.append(_("{player} would have {total}", player=player, total=now.total))
        elif now.unconfirmed:
            asked.append(player)
    if asked:
        lines.append(_("the total of {player} would be a question", player=enumeration(asked)))
    notice = _(
        "This result stands as an earlier Tourney closed it. By today's rules, {differences}. To "
        "correct it, reopen the match and close it again.",
        differences=enumeration(lines),
    )
    return [notice] if lines else []
