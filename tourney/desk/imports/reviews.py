"""The report on an import, and the steps that all imports share.

A preview runs the import itself, and then rolls it back.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt, revision_of
from tourney.desk.core.snapshotter import Occasion
from tourney.desk.core.transaction import Transaction
from tourney.domain.players.player import Player
from tourney.exchange.tables.headers import ColumnChoices, Header, Shape, find_header
from tourney.exchange.tables.table import ImportTable, read_table
from tourney.exchange.upload import Upload, not_imported
from tourney.language import _, enumeration
from tourney.refusal import Refusal
from tourney.store import players

T = TypeVar("T")


@dataclass(frozen=True)
class ImportOptions:
    """The user's choices for an import.

    A `trial` stores nothing. `seen` is the revision of the preview that the user accepts.
    """

    layout: ColumnChoices = field(default_factory=ColumnChoices)
    answers: Mapping[str, str] = field(default_factory=dict)  # Keyed by `Question.key`.
    trial: bool = False
    seen: str | None = None


@dataclass(frozen=True)
class Question:
    """A choice that must be made before an import can be stored.

    `options` maps each answer to its label. There is a `default` only if that answer is no guess.
    """

    key: str
    text: str
    options: Mapping[str, str]
    default: str | None = None


@dataclass
class ImportReport:
    """The report on an import: what it did or would do, what is wrong, and what it asks.

    Anything in `wrong` stops the import. What is in `doubtful` is only a warning.
    """

    files: Sequence[str]
    options: ImportOptions
    shape: Shape | None = None
    header: Header | None = None
    summary: str = ""
    notes: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    is_stored: bool = False

    @property
    def revision(self) -> str:
        """A fingerprint of the outcome, which shows whether it has changed since the preview."""
        return revision_of((self.summary, self.notes, self.new, self.changed, self.doubtful))

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions if self.answer_to(question) is None]

    @property
    def option_hints(self) -> list[str]:
        """The `--sheet` options to suggest on the command line, which has no preview screen."""
        return [f'  --sheet "{sheet}"' for sheet in (self.header.rivals if self.header else ())]

    def answer_to(self, question: Question) -> str | None:
        """Return the user's answer, or else the default. Return None if that is no option."""
        answer = self.options.answers.get(question.key, question.default)
        return answer if answer in question.options else None

    def ask(self, question: Question) -> str | None:
        """Add a question to the review, and return its answer if there is one yet.

        Without an answer the caller goes on as best it can, so that there is a preview to show.
        """
        self.questions.append(question)
        return self.answer_to(question)

    def ask_once(
        self, tx: Transaction, question: Question, subject: object, about: Player | None = None
    ) -> str | None:
        """Ask a question, and remember the answer as the next default for this subject."""
        key = revision_of(subject)  # The key is a fingerprint, so that no name is stored.
        earlier = players.load_answer(tx.db, key)
        answer = self.ask(replace(question, default=earlier or question.default))
        if answer and answer != (earlier or question.default):
            players.save_answer(tx.db, key, answer, about)
        return answer

    @contextmanager
    def noting_refusals(self, place: str = "") -> Iterator[None]:
        """Catch a refusal, and add its causes to `wrong`, each prefixed with `place`."""
        try:
            yield
        except Refusal as refusal:
            self.wrong += [place + cause for cause in refusal.details or [refusal.reason]]

    def read(self, upload: Upload, shape: Shape) -> ImportTable:
        """Read the table in a file, and keep its header for the preview."""
        self.shape = shape
        self.header = find_header(upload.content, shape, self.options.layout)
        return read_table(self.header, shape)

    @contextmanager
    def collecting_faults(self, table: ImportTable) -> Iterator[None]:
        """Copy the table's faults, doubts and ignored columns into this review on exit."""
        try:
            yield
        finally:
            self.wrong += table.all_faults()
            self.doubtful[:0] = table.doubts
            if table.ignored:
                ignored = enumeration(table.ignored)
                self.notes.append(_("Columns ignored: {columns}.", columns=ignored))

    @contextmanager
    def writing(self, desk: Desk) -> Iterator[Transaction]:
        """Open the import's transaction, after taking a snapshot if it may be stored.

        It is rolled back if this is a trial, if anything is wrong or unanswered, or if the outcome
        differs from the preview that the user accepted.
        """
        if not (self.options.trial or self.wrong):
            desk.snapshotter.take(Occasion.IMPORT)
        with desk.writing() as tx:
            yield tx
            is_settled = not (self.wrong or self.unanswered)
            keep = (
                is_settled and not self.options.trial and self.options.seen in (None, self.revision)
            )
            if not keep:
                tx.rollback()
        self.is_stored = keep

    def receipt(self) -> Receipt:
        """Return the import's receipt, or raise a refusal if anything is wrong or unanswered."""
        if self.wrong or self.unanswered:
            questions = (
                line for question in self.unanswered for line in _command_line_prompt(question)
            )
            raise not_imported(self.files, [*self.wrong, *self.option_hints, *questions])
        assumed = [
            f"{question.text} " + _("Chosen: {answer}", answer=question.options[question.default])
            for question in self.questions
            if question.default and question.key not in self.options.answers
        ]
        summary, details = self.summary, [*self.notes, *self.changed]
        if self.options.trial:
            summary += " " + _("This was a trial: nothing was stored.")
            details += [_("New: {what}", what=line) for line in self.new]
        return Receipt(summary, details, [*self.doubtful, *assumed])


def import_table(
    desk: Desk,
    upload: Upload,
    shape: Shape,
    options: ImportOptions | None,
    work: Callable[[Transaction, ImportTable, ImportReport], None],
) -> ImportReport:
    """Read the table in a file, and let `work` import it in one transaction.

    The file is read before the lock is taken, so that a large one holds up no clerk.
    """
    review = ImportReport([upload.name], options or ImportOptions())
    with review.noting_refusals():
        table = review.read(upload, shape)
        with review.writing(desk) as tx, review.collecting_faults(table):
            work(tx, table, review)
    return review


def read_without_database(
    upload: Upload, shape: Shape, layout: ColumnChoices, work: Callable[[ImportTable], T]
) -> tuple[T, ImportReport]:
    """Read a table without a database, and return what `work` makes of it, with the review.

    The file is refused if anything in it is wrong.
    """
    review = ImportReport([upload.name], ImportOptions(layout))
    with review.noting_refusals():
        table = review.read(upload, shape)
        with review.collecting_faults(table):
            result = work(table)
    if review.wrong:
        reason = _("{file} cannot be read.", file=upload.name)
        raise Refusal(reason, review.wrong + review.option_hints)
    return result, review


def _command_line_prompt(question: Question) -> Iterator[str]:
    yield question.text
    for answer, words in question.options.items():
        yield f"  --answer {question.key}={answer}   {words}"
