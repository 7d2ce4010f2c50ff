"""Who the rows of a member list are, and the questions that it takes to be sure."""

from collections.abc import Mapping
from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.core.transaction import Transaction
from tourney.desk.imports.reviews import Question, Review
from tourney.domain.players.directory import Directory, Spelling
from tourney.domain.players.names import name_key
from tourney.domain.players.player import Player, numbered_afresh
from tourney.exchange.headers import Field
from tourney.exchange.player_list import registered
from tourney.exchange.result_list import numbers_are_places
from tourney.exchange.tables import ImportTable, in_row
from tourney.language import _
from tourney.store import matches, players

_SAME, _SKIP, _NEW, _COUNTER, _MEMBERS = "same", "skip", "new", "counter", "members"

Rows = dict[int, Player]


class MemberQuestions:
    def __init__(self, tx: Transaction, table: ImportTable, review: Review) -> None:
        self._sitting, self._table, self._review = tx, table, review
        self._has_results = set(matches.attendance(tx.db))
        self._directory, self._spellings = Directory([]), set[tuple[str, str]]()

    def identify(self, rows: Rows) -> tuple[Rows, Rows]:
        """Return the rows that are to be taken in, and the registry's player for those it has."""
        known = self._known(rows)
        if self._numbers_only_count(rows, known):
            self._table.ignore(Field.NUMBER)
            rows = {row: replace(listed, number="") for row, listed in rows.items()}
            known = self._known(rows)
        answers = {row: self._ask(row, rows[row], known[row]) for row in self._clashes(rows, known)}
        for row in (row for row, answer in answers.items() if answer == _NEW):
            self._make_way(rows[row], known[row])
            rows = rows | {row: replace(rows[row], id="")}
        rows = {row: listed for row, listed in rows.items() if answers.get(row) != _SKIP}
        renamed = [known[row] for row, answer in answers.items() if answer == _SAME]
        if {_NEW, _SKIP} & {*answers.values()}:
            known = self._known(rows)
        known |= self._former_guests(rows, known)
        kept = {row: self._without_old_details(rows[row], ours) for row, ours in known.items()}
        players.save_spellings(self._sitting.db, [Spelling.of(ours, ours) for ours in renamed])
        return rows | {row: kept[row] for row in kept if row not in answers}, known

    def _known(self, rows: Rows) -> Rows:
        """Read the registry as it is now, and find the rows in it."""
        db = self._sitting.db
        registry, spellings = players.load(db), players.load_spellings(db)
        self._directory = Directory(registry, spellings)
        self._spellings = {(each.player, name_key(each.name)) for each in spellings}
        return registered(rows, self._table, registry, players.load_aliases(db), spellings)

    def _clashes(self, rows: Rows, known: Rows) -> list[int]:
        """The rows whose number or id is known here under quite another name."""
        return [
            row
            for row, ours in known.items()
            if not (ours.is_anonymous or self._directory.fits(ours, rows[row].name, rows[row].club))
        ]

    def _numbers_only_count(self, rows: Rows, known: Rows) -> bool:
        """Ask, if the numbers run 1, 2, 3… and members have shifted to other ones."""
        clashes = self._clashes(rows, known)
        has_shifted = any(self._directory.named(rows[row].name) for row in clashes)
        if not (has_shifted and numbers_are_places(self._table)):
            return False
        title = self._table.titles[Field.NUMBER, 0]
        text = _(
            "The column “{column}” counts 1, 2, 3…, and members have other numbers than here.",
            column=title,
        )
        options = {
            _COUNTER: _("It is only a counter: ignore it, and go by the names."),
            _MEMBERS: _("These are member numbers."),
        }
        question = Question("numbers", text, options)
        return self._review.ask_once(self._sitting, question, ("counter", title)) != _MEMBERS

    def _ask(self, row: int, listed: Player, ours: Player) -> str | None:
        """Another name would hand this player's results to someone else."""
        clash = phrases.other_name(listed, ours)
        if ours.id not in self._has_results:
            self._table.doubt(row, clash + " " + _("The name in the file is taken."))
            return None
        options = {
            _SAME: _("The same person: take the new name, and keep the results."),
            _NEW: _(
                "Someone else, who is added with this number. {player} keeps the results, "
                "under a temporary number.",
                player=ours.name,
            ),
            _SKIP: _("Someone else: leave this row out."),
        }
        question = Question(f"row-{row}", in_row(row, clash), options)
        subject = (ours.id, name_key(listed.name))
        # Until there is an answer, the preview shows the row as left out.
        return self._review.ask_once(self._sitting, question, subject, about=ours) or _SKIP

    def _make_way(self, listed: Player, ours: Player) -> None:
        """The former holder of a number gets a temporary one. Old lists will still find them."""
        if ours.number == listed.number:
            db = self._sitting.db
            (renumbered,) = numbered_afresh([replace(ours, number="")], players.load(db))
            players.save(db, [renumbered])
            players.save_spellings(db, [Spelling.of(ours, ours)])
            self._review.changed.append(f"{phrases.player(ours)} → {phrases.player(renumbered)}")

    def _former_guests(self, rows: Rows, known: Mapping[int, Player]) -> Rows:
        """Ask whether a new member is the guest of that name, who has results here."""
        found, taken = {}, {player.id for player in known.values()}
        for row in (row for row in rows if row not in known and rows[row].has_member_number):
            guests = {
                guest.number: guest
                for guest in self._directory.named(rows[row].name)
                if guest.guest and not guest.has_member_number
                if guest.id in self._has_results and guest.id not in taken
            }
            if not guests:
                continue
            options = {
                n: _("This is {player}.", player=phrases.player(g)) for n, g in guests.items()
            }
            text = _("{player} has the name of a guest here.", player=rows[row].full_label)
            question = Question(
                f"row-{row}", in_row(row, text), options | {_NEW: _("Add as a new player.")}
            )
            if guest := guests.get(self._review.ask(question) or ""):
                found[row] = guest
                taken.add(guest.id)
        return found

    def _without_old_details(self, listed: Player, ours: Player) -> Player:
        """A row that is known by an earlier name or number does not bring those back."""
        if (ours.id, name_key(listed.name)) not in self._spellings:
            return listed
        if name_key(listed.name) != name_key(ours.name):
            listed = replace(listed, first_name=ours.first_name, last_name=ours.last_name)
        is_taken = self._directory.exactly(listed.number) not in (None, ours)
        return replace(listed, number=ours.number) if is_taken else listed
