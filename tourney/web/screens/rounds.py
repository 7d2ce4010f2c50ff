"""The rounds of Woordspel and Rondo: the draw, the state of each table, and their paper."""

from flask import g, url_for

from tourney.desk.lineup import attendance
from tourney.desk.printing import rounds as printed
from tourney.desk.rendering import Format
from tourney.desk.rounds import drawing
from tourney.domain.checking.progress import most_urgent
from tourney.domain.record.match import MOST_ROUNDS
from tourney.games.table_game import TableGame
from tourney.language import N_
from tourney.web.current import MatchBlueprint, crosscheck, desk, number_in_query, record
from tourney.web.forms.fields import Choice, DeskForm, Whole
from tourney.web.responses import Answer, attempt, done, page, send_document
from tourney.web.screens.draw import DrawForm

blueprint = MatchBlueprint("rounds", TableGame)


class StopForm(DeskForm):
    """A player who stops early, and their last round."""

    player = Choice(N_("Player"))
    last = Whole(N_("Stops after round"), highest=MOST_ROUNDS)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    revision, drawn = drawing.revision(record()), len(record().schedule.rounds)
    form, undo = DrawForm("draw", revision=revision), DeskForm("undo", revision=revision)
    stop = StopForm("stop", last=drawn)
    stop.player.offer_players(record().entrants)
    if receipt := (
        attempt(form, lambda: drawing.draw(desk(), g.slug, form.seed.value, form.seen))
        or attempt(undo, lambda: drawing.take_back(desk(), g.slug, undo.seen))
        or attempt(
            stop, lambda: attendance.leave(desk(), g.slug, stop.player.data, stop.last.value)
        )
    ):
        return done(receipt, url_for(".show"))
    form.revision.data = undo.revision.data = revision
    check, schedule = crosscheck(), record().schedule
    number = min(number_in_query("round") or drawn, drawn)
    tables = []
    for table in schedule.tables(number) if number else ():
        verdicts = [check.verdicts[player][number - 1] for player in table.players]
        tables.append((table, verdicts, most_urgent(verdict.state for verdict in verdicts)))
    unsettled = {
        problem.verdict.player
        for problem in check.problems(number)
        if problem.verdict.block.number == number
    }
    stopped = [
        record().labels[player.id]
        for player in record().entrants
        if drawn < record().match.turns and not record().participation(player).stays_for(drawn + 1)
    ]
    return page(
        "rounds/show.html",
        form=form,
        undo=undo,
        stop=stop,
        record=record(),
        number=number,
        tables=tables,
        open_tables=[table.number for table, *_rest in tables if unsettled & {*table.players}],
        stopped=stopped,
        is_waiting=bool(check.problems(drawn)),
        can_undo=0 < number == drawn and not drawing.has_begun(record(), number),
        byes=printed.byes(record(), schedule.round(number)) if number else "",
    )


@blueprint.get("/<int:number>/seating.<any(pdf, xlsx):extension>")
def seating(number: int, extension: str) -> Answer:
    report = printed.round_report(record(), number)
    return send_document(report, report.heading.title, Format(extension))


@blueprint.get("/<int:number>/sheets.<any(pdf, xlsx):extension>")
def sheets(number: int, extension: str) -> Answer:
    schedule, table = record().schedule, number_in_query("table")
    tables = schedule.tables(number) if table is None else [schedule.table(number, table)]
    report = printed.score_sheets(record(), tables)
    return send_document(report, report.heading.title, Format(extension))
