"""Matching the rows of a member list to registered players, with questions where in doubt."""

from collections.abc import Mapping
from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.core.transaction import Transaction
from tourney.desk.imports.import_report import ImportReport
from tourney.desk.imports.questions import Question
from tourney.domain.players.directory import Directory, Spelling
from tourney.domain.players.names import name_key
from tourney.domain.players.player import Player, numbered_afresh
from tourney.exchange.lists.own_places import numbers_are_places
from tourney.exchange.lists.player_list import registered
from tourney.exchange.tables.remarks import in_row
from tourney.exchange.tables.table import ImportTable
from tourney.exchange.tables.titles import Field
from tourney.language import _
from tourney.store import matches, players

_SAME, _SKIP, _NEW, _COUNTER, _MEMBERS = "same", "skip", "new", "counter", "members"

PlayersByRow = dict[int, Player]  # Keyed by row number.


class MemberQuestions:
    """The questions that settle which registered player each row of a member list is."""

    def __init__(self, tx: Transaction, table: ImportTable, report: ImportReport) -> None:
        self._tx, self._table, self._report = tx, table, report
        self._has_results = set(matches.attendance(tx.db))
        self._directory, self._spellings = Directory([]), set[tuple[str, str]]()

    def identify(self, rows: PlayersByRow) -> tuple[PlayersByRow, PlayersByRow]:
        """Return the rows to import, and the registered player for each row that has one.

        Acting on the answers can write to the registry: a temporary number, or a former name.
        """
        known = self._find_in_registry(rows)
        if self._numbers_are_a_counter(rows, known):
            self._table.ignore(Field.NUMBER)
            rows = {row: replace(listed, number="") for row, listed in rows.items()}
            known = self._find_in_registry(rows)
        answers = {
            row: self._ask_about_clash(row, rows[row], known[row])
            for row in self._clashes(rows, known)
        }
        for row in (row for row, answer in answers.items() if answer == _NEW):
            self._free_number(rows[row], known[row])
            rows = rows | {row: replace(rows[row], id="")}
        rows = {row: listed for row, listed in rows.items() if answers.get(row) != _SKIP}
        renamed = [known[row] for row, answer in answers.items() if answer == _SAME]
        if {_NEW, _SKIP} & {*answers.values()}:
            known = self._find_in_registry(rows)
        known |= self._former_guests(rows, known)
        kept = {row: self._without_old_details(rows[row], ours) for row, ours in known.items()}
        players.save_spellings(self._tx.db, [Spelling.of(ours, ours) for ours in renamed])
        return rows | {row: kept[row] for row in kept if row not in answers}, known

    def _find_in_registry(self, rows: PlayersByRow) -> PlayersByRow:
        """Read the registry as it is now, and find the rows in it."""
        db = self._tx.db
        registry, spellings = players.load(db), players.load_spellings(db)
        self._directory = Directory(registry, spellings)
        self._spellings = {(spelling.player, name_key(spelling.name)) for spelling in spellings}
        return registered(rows, self._table, registry, players.load_aliases(db), spellings)

    def _clashes(self, rows: PlayersByRow, known: PlayersByRow) -> list[int]:
        """Return the rows whose number or id is registered under a name that does not fit."""
        return [
            row
            for row, ours in known.items()
            if not (ours.is_anonymous or self._directory.fits(ours, rows[row].name, rows[row].club))
        ]

    def _numbers_are_a_counter(self, rows: PlayersByRow, known: PlayersByRow) -> bool:
        """Whether the number column only counts the rows.

        The user is asked if it runs 1, 2, 3… and members have other numbers than in the registry.
        """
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
        return self._report.ask_once(self._tx, question, ("counter", title)) != _MEMBERS

    def _ask_about_clash(self, row: int, listed: Player, ours: Player) -> str | None:
        """Ask whether a row with another name is the same person.

        Taking the name could hand this player's results to someone else. If the player has no
        results, only warn, and return None.
        """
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
        return self._report.ask_once(self._tx, question, subject, about=ours) or _SKIP

    def _free_number(self, listed: Player, ours: Player) -> None:
        """Give the former holder of a number a temporary one. Old lists will still find them."""
        if ours.number == listed.number:
            db = self._tx.db
            (renumbered,) = numbered_afresh([replace(ours, number="")], players.load(db))
            players.save(db, [renumbered])
            players.save_spellings(db, [Spelling.of(ours, ours)])
            self._report.changed.append(f"{phrases.player(ours)} → {phrases.player(renumbered)}")

    def _former_guests(self, rows: PlayersByRow, known: Mapping[int, Player]) -> PlayersByRow:
        """Return the guests with results who have become members, by row. Ask about each."""
        former_guests, taken = {}, {player.id for player in known.values()}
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
                number: _("This is {player}.", player=phrases.player(candidate))
                for number, candidate in guests.items()
            }
            text = _("{player} has the name of a guest here.", player=rows[row].full_label)
            question = Question(
                f"row-{row}", in_row(row, text), options | {_NEW: _("Add as a new player.")}
            )
            if guest := guests.get(self._report.ask(question) or ""):
                former_guests[row] = guest
                taken.add(guest.id)
        return former_guests

    def _without_old_details(self, listed: Player, ours: Player) -> Player:
        """Return the row without a former name, or a former number that another player now has."""
        if (ours.id, name_key(listed.name)) not in self._spellings:
            return listed
        if name_key(listed.name) != name_key(ours.name):
            listed = replace(listed, first_name=ours.first_name, last_name=ours.last_name)
        is_taken = self._directory.exactly(listed.number) not in (None, ours)
        return replace(listed, number=ours.number) if is_taken else listed
