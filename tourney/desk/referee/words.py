"""The words that are allowed here: the built-in list, an imported one, and decisions."""

from collections.abc import Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cached_property

from tourney.desk.core.cache import Cached
from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.desk.core.transaction import Transaction
from tourney.domain.text import clean
from tourney.exchange.lists.word_lists import built_in, read_word_list
from tourney.exchange.upload import Upload
from tourney.games.common.word_index import WordIndex
from tourney.games.common.word_records import Decision
from tourney.games.common.words import LONGEST_BINDING, Basis, Lexicon, WordList
from tourney.games.malino.search import Found
from tourney.games.woordspel.allowed_words import AllowedWords
from tourney.language import N_, _
from tourney.refusal import Refusal
from tourney.store import words

_BASES = {
    Basis.BUILT_IN: N_("by OpenTaal's list, which is not the official SWL"),
    Basis.FILE: N_("by the list that was given"),
    Basis.FEDERATION: N_("by the imported list, which binds"),
    Basis.ADVICE: N_("as advice: over nine letters, the leader decides"),
    Basis.DECISION: N_("by the leader's decision"),
}


@dataclass(frozen=True, eq=False)
class Dictionary:
    """The words that are allowed, with where they come from and an index for searching."""

    lexicon: Lexicon
    file: str = ""  # This names the word list that was imported or given, if any.
    decisions: tuple[Decision, ...] = ()
    # The best moves hold only for these words, so the searches are dropped with the dictionary.
    searches: dict[Hashable, Future[list[Found]]] = field(default_factory=dict)

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self.lexicon)

    @property
    def basis(self) -> Basis:
        """The kind of list that words are mainly judged by."""
        return self.lexicon.basis if self.lexicon.federation is None else Basis.FEDERATION

    @property
    def source(self) -> str:
        """The sentence that names the word list, which is shown wherever words are judged."""
        if self.lexicon.basis is Basis.FILE:
            return _("Words are judged by {file}.", file=self.file)
        if self.file:
            return _(
                "Words of 2 to 9 letters are judged by {file}. For longer ones Tourney gives "
                "advice from OpenTaal's list, which is not the official SWL.",
                file=self.file,
            )
        return _("Words are judged by OpenTaal's list, which is not the official SWL.")

    def allowed_words(self, agreed: bool = False) -> AllowedWords:
        """Return the words that Woordspel allows.

        Place names are added, except to a list that was given for the occasion. With `agreed`, the
        players accept a word that is not listed.
        """
        places = () if self.basis is Basis.FILE else built_in("places")
        return AllowedWords(self.lexicon, places, built_in("curses"), agreed)

    def verdict(self, word: str) -> str:
        """Return a sentence that says whether a word is allowed, and on what ground."""
        allowed = word in self.lexicon
        message = (
            N_("{word} is allowed, {basis}.") if allowed else N_("{word} is not allowed, {basis}.")
        )
        return _(message, word=word, basis=self.ground(word))

    def ground(self, word: str) -> str:
        """Return the phrase that says by which list or decision a word is judged."""
        return _(_BASES[self.lexicon.judge(word)[1]])


def standard() -> Dictionary:
    """Return the dictionary of the built-in list alone."""
    return Dictionary(Lexicon(built_in()))


def from_file(upload: Upload, lone_letters: bool = True) -> Dictionary:
    """Return a dictionary of the words in a file, without storing it.

    Unless `lone_letters` is set, words with a lone letter are left out.
    """
    try:
        listed, _left_out = read_word_list(upload.content, lone_letters)
    except Refusal as refusal:
        raise Refusal(f"{upload.name}: {refusal}") from refusal
    return Dictionary(Lexicon(listed, Basis.FILE), clean(upload.name))


def current_dictionary(desk: Desk) -> Dictionary:
    """Return this workstation's dictionary."""
    with desk.reading() as tx:
        return dictionary(tx)


def dictionary(tx: Transaction) -> Dictionary:
    """Return this workstation's dictionary, within a transaction."""
    return tx.cached(Cached.DICTIONARY, lambda: _load(tx))


def drop_list(desk: Desk) -> Receipt:
    """Remove the imported word list, so that the built-in one applies again."""
    with desk.writing() as tx:
        words.save_list(tx.db, None)
    return Receipt(standard().source)


def decide(desk: Desk, word: str, allowed: bool, reason: str) -> Receipt:
    """Record the leader's decision to allow or forbid a word."""
    with desk.writing() as tx:
        return Receipt(record_decision(tx, word, allowed, reason).verdict(word))


def record_decision(tx: Transaction, word: str, allowed: bool, reason: str) -> Dictionary:
    """Store a decision on a word, and return the dictionary with that decision in it.

    A word for which the imported list binds is refused.
    """
    if len(word) < 2:
        raise Refusal(_("A word has at least two letters."))
    if dictionary(tx).lexicon.federation_decides(word):
        raise Refusal(
            _(
                "The imported list binds up to {n} letters, so this is not the leader's to decide.",
                n=LONGEST_BINDING,
            )
        )
    words.add_decision(tx.db, Decision(word, allowed, reason, tx.stamp))
    return _load(tx)


def _load(tx: Transaction) -> Dictionary:
    listed, decisions = words.load_list(tx.db), words.load_decisions(tx.db)
    lexicon = Lexicon(
        built_in(),
        federation=WordList(listed.words) if listed else None,
        decisions={decision.word: decision.allowed for decision in decisions},
    )
    return Dictionary(lexicon, listed.file if listed else "", tuple(decisions))
