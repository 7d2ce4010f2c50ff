"""The screen for checking words, with the leader's decisions and the federation's list."""

from functools import partial

from flask import Blueprint, request, url_for
from wtforms import StringField

from tourney.desk import Receipt
from tourney.desk.imports import word_list
from tourney.desk.referee import words
from tourney.domain.text import clean, parse_text
from tourney.games.common.words import parse_word, spelled
from tourney.language import N_
from tourney.web.current import desk
from tourney.web.forms.fields import DeskForm, Parsed
from tourney.web.forms.files import TableFile
from tourney.web.responses import Answer, attempt, done, page
from tourney.web.screens.preview import propose

blueprint = Blueprint("words", __name__, url_prefix="/words")

_MOST_AT_ONCE = 12  # One query checks no more words than this.


class TextFile(TableFile):
    """A field for uploading one text file."""

    accept = ".txt,.csv"


class ListForm(DeskForm):
    """The federation's word list, to import."""

    file = TextFile(N_("The federation's list, one word a line"))


class DecisionForm(DeskForm):
    """The leader's decision to allow or refuse a word."""

    word = Parsed(N_("Word"), parse_word)
    reason = Parsed(N_("Reason (optional)"), parse_text)
    verdict = StringField()


@blueprint.route("/", methods=["GET", "POST"])
def show() -> Answer:
    decision, upload, drop = DecisionForm("decide"), ListForm("list"), DeskForm("drop")

    def decide() -> Receipt:
        allowed = decision.verdict.data == "allow"
        return words.decide(desk(), decision.word.value, allowed, decision.reason.value)

    def preview() -> Answer:
        return propose(partial(word_list.import_list, desk(), upload.file.upload), url_for(".show"))

    if receipt := attempt(decision, decide) or attempt(drop, lambda: words.drop_list(desk())):
        return done(receipt, url_for(".show"))
    query = clean(request.args.get("q", ""))
    return attempt(upload, preview) or page(
        "words/show.html",
        query=query,
        asked=[spelled(text) or text[:40] for text in query.split()[:_MOST_AT_ONCE]],
        dictionary=words.current_dictionary(desk()),
        decision=decision,
        file=upload,
        drop=drop,
    )
