"""The screen that imports results from a club's spreadsheets, and takes an import back."""

from functools import partial

from flask import Blueprint, url_for

from tourney.desk.imports import taking_back
from tourney.desk.imports.history import import_history
from tourney.desk.imports.old_results import import_old_result
from tourney.desk.printing.handouts import result_template
from tourney.desk.rendering import Format
from tourney.domain.dates import parse_date
from tourney.domain.record import slugs
from tourney.domain.record.match import Match
from tourney.domain.text import parse_text
from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.web.current import desk
from tourney.web.forms.fields import ButtonForm, DeskForm, Parsed, Whole
from tourney.web.forms.files import TableFiles
from tourney.web.responses import Answer, attempt, done, page, send_document
from tourney.web.screens.preview import propose

blueprint = Blueprint("old_result", __name__, url_prefix="/old-result")


class OldResultForm(DeskForm):
    """Files with results. With a name and a date, the file is the result of that one match."""

    file = TableFiles(N_("Workbooks or lists (Excel, LibreOffice or CSV)"))
    season = Parsed(N_("Season"), parse_text, description=N_("Leave it empty to go by the file."))
    name = Parsed(N_("Name"), parse_text)
    date = Parsed(
        N_("Date"),
        lambda text: parse_date(text) if text.strip() else None,
        description=N_("day-month-year"),
    )
    venue = Parsed(N_("Venue"), parse_text)

    @property
    def is_for_one_match(self) -> bool:
        return any((field.data or "").strip() for field in (self.name, self.date, self.venue))

    def match(self) -> Match:
        name, date = self.name.value, self.date.value
        if not (name and date):
            raise Refusal(_("For one match, give both its name and its date."))
        if len(self.file.data or ()) > 1:
            raise Refusal(_("For one match, choose one file."))
        return Match(
            "", slugs.match_slug(name, date), name, date, self.venue.value, self.season.value
        )


class TakeBackForm(ButtonForm):
    """The buttons that take an import back. Each has the number of its import."""

    pressed: Whole = Whole("", highest=999_999)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    back = TakeBackForm("back")
    form = OldResultForm(fresh=back.is_submitted())

    def preview() -> Answer:
        if form.is_for_one_match:
            run = partial(import_old_result, desk(), form.match(), form.file.upload)
        else:
            run = partial(import_history, desk(), form.file.uploads, form.season.value)
        return propose(run, back=url_for(".show"))

    if receipt := attempt(back, lambda: taking_back.take_back(desk(), back.pressed.value)):
        return done(receipt, url_for(".show"))
    return attempt(form, preview) or page(
        "old_result/show.html", form=form, back=back, past=taking_back.past_imports(desk())
    )


@blueprint.get("/template.xlsx")
def template() -> Answer:
    return send_document(result_template(), _("Old result"), Format.XLSX)
