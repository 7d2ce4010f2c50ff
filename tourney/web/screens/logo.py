"""The club's logo: choosing it, and showing it on a page."""

from flask import Blueprint, abort, url_for

from tourney.desk import letterhead
from tourney.desk.rendering import Letterhead
from tourney.domain.devices import Role
from tourney.language import N_
from tourney.web.access import open_to
from tourney.web.current import desk
from tourney.web.forms.fields import ButtonForm, DeskForm
from tourney.web.forms.files import PictureFile
from tourney.web.responses import Answer, attempt, done, page

blueprint = Blueprint("logo", __name__)


class LogoForm(DeskForm):
    """A picture that is to be the logo."""

    file = PictureFile(N_("Logo of the club"), description=N_("A PNG or a JPEG."))


@blueprint.route("/settings/logo", methods=["GET", "POST"])
def show() -> Answer:
    remove = ButtonForm("remove")
    form = LogoForm(fresh=remove.is_submitted())
    if receipt := attempt(remove, lambda: letterhead.remove_logo(desk())) or attempt(
        form, lambda: letterhead.set_logo(desk(), form.file.uploads[0])
    ):
        return done(receipt, url_for(".show"))
    return page("home/logo.html", form=form, remove=remove)


@blueprint.get("/logo.png")
@open_to(Role.SCREEN)
def picture() -> Answer:
    return club_letterhead().logo or abort(404), {"Content-Type": "image/png"}


@blueprint.app_template_global()
def club_letterhead() -> Letterhead:
    return letterhead.letterhead_of(desk())
