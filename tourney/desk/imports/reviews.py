"""What an import does or would do. A preview is the import itself, rolled back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt, revision_of
from tourney.desk.core.snapshotter import Occasion
from tourney.desk.core.transaction import Transaction
from tourney.domain.players.player import Player
from tourney.exchange.layouts import Header, Layout, Shape, find_header
from tourney.exchange.tables import ImportTable, read_table
from tourney.exchange.upload import Upload, not_imported
from tourney.language import _, enumeration
from tourney.refusal import Refusal
from tourney.store import players

T = TypeVar("T")


@dataclass(frozen=True)
class ImportOptions:
    """What the user says with a file. `seen` is the revision of the preview that they accept."""

    layout: Layout = field(default_factory=Layout)
    answers: Mapping[str, str] = field(default_factory=dict)
    trial: bool = False
    seen: str | None = None


@dataclass(frozen=True)
class Question:
    """`options` gives the words for each answer. Only an answer that is no guess is a default."""

    key: str
    text: str
    options: Mapping[str, str]
    default: str | None = None


@dataclass
class Review:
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
        return revision_of((self.summary, self.notes, self.new, self.changed, self.doubtful))

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions if self.answer_to(question) is None]

    @property
    def option_hints(self) -> list[str]:
        """For the command line, which has no preview to choose in."""
        return [f'  --sheet "{sheet}"' for sheet in (self.header.rivals if self.header else ())]

    def answer_to(self, question: Question) -> str | None:
        answer = self.options.answers.get(question.key, question.default)
        return answer if answer in question.options else None

    def ask(self, question: Question) -> str | None:
        """Without an answer the work goes on as best it can, for the preview's sake."""
        self.questions.append(question)
        return self.answer_to(question)

    def ask_once(
        self, tx: Transaction, question: Question, subject: object, about: Player | None = None
    ) -> str | None:
        """Ask, with the answer that was last given on this subject as the default."""
        key = revision_of(subject)  # A fingerprint, so that no name is stored with it.
        earlier = players.load_answer(tx.db, key)
        answer = self.ask(replace(question, default=earlier or question.default))
        if answer and answer != (earlier or question.default):
            players.save_answer(tx.db, key, answer, about)
        return answer

    @contextmanager
    def noting_refusals(self, place: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.wrong += [place + cause for cause in refusal.details or [refusal.reason]]

    def read(self, upload: Upload, shape: Shape) -> ImportTable:
        self.shape = shape
        self.header = find_header(upload.content, shape, self.options.layout)
        return read_table(self.header, shape)

    @contextmanager
    def going_through(self, table: ImportTable) -> Iterator[None]:
        """What the work finds in the table's rows ends up in this review."""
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
        """Commits only if nothing is wrong or open, and the outcome is the one that was seen."""
        if not (self.options.trial or self.wrong):
            desk.snapshotter.take(Occasion.IMPORT)
        with desk.writing() as tx:
            yield tx
            is_settled = not (self.wrong or self.unanswered)
            keep = (
                is_settled and not self.options.trial and self.options.seen in (None, self.revision)
            )
            if not keep:
                tx.take_back()
        self.is_stored = keep

    def receipt(self) -> Receipt:
        """Raises the refusal, if that is the outcome."""
        if self.wrong or self.unanswered:
            questions = (line for question in self.unanswered for line in _in_words(question))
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
    work: Callable[[Transaction, ImportTable, Review], None],
) -> Review:
    """The file is read before the lock is taken, so that a large one holds up no clerk."""
    review = Review([upload.name], options or ImportOptions())
    with review.noting_refusals():
        table = review.read(upload, shape)
        with review.writing(desk) as tx, review.going_through(table):
            work(tx, table, review)
    return review


def read_alone(
    upload: Upload, shape: Shape, layout: Layout, work: Callable[[ImportTable], T]
) -> tuple[T, Review]:
    """For a table that is only looked at, with no database."""
    review = Review([upload.name], ImportOptions(layout))
    with review.noting_refusals():
        table = review.read(upload, shape)
        with review.going_through(table):
            found = work(table)
    if review.wrong:
        reason = _("{file} cannot be read.", file=upload.name)
        raise Refusal(reason, review.wrong + review.option_hints)
    return found, review


def _in_words(question: Question) -> Iterator[str]:
    yield question.text
    for answer, words in question.options.items():
        yield f"  --answer {question.key}={answer}   {words}"
