"""The screen that imports a result from before Tourney, as a closed match."""

from functools import partial

from flask import Blueprint, url_for

from tourney.desk.imports.old_results import import_old_result
from tourney.desk.printing.handouts import result_template
from tourney.desk.rendering import Format
from tourney.domain.record import slugs
from tourney.domain.record.match import Match
from tourney.language import N_, _
from tourney.web.current import desk
from tourney.web.forms.fields import TableFile
from tourney.web.forms.match_settings import SeasonalForm
from tourney.web.responses import Answer, attempt, page, send_document
from tourney.web.screens.preview import propose

blueprint = Blueprint("old_result", __name__, url_prefix="/old-result")


class OldResultForm(SeasonalForm):
    """The details of an old match, and the file with its result."""

    file = TableFile(N_("The result (Excel, LibreOffice or CSV)"))


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    form = OldResultForm()

    def preview() -> Answer:
        name, date = form.name.value, form.date.value
        slug = slugs.match_slug(name, date)
        match = Match("", slug, name, date, form.place.value, form.season.value)
        run = partial(import_old_result, desk(), match, form.file.upload)
        return propose(run, back=url_for(".show"))

    return attempt(form, preview) or page("old_result/show.html", form=form)


@blueprint.get("/template.xlsx")
def template() -> Answer:
    return send_document(result_template(), _("Old result"), Format.XLSX)
