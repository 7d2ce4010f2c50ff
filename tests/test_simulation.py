"""The simulated hall, on up to 240 days. `python -m benchmarks.simulation` plays 10,000."""

from collections import Counter
from itertools import chain

import pytest
from msgspec import structs

from benchmarks.simulation.__main__ import play_in_a_new_file
from benchmarks.simulation.evenings import play_evenings
from tests.guessed_totals import guessed_verdicts
from tests.sizes import sized
from tourney.desk.lineup import checkin
from tourney.desk.scoring import entry, stubs
from tourney.domain.checking import crosscheck
from tourney.domain.players import directory
from tourney.domain.record.scores import Source
from tourney.store import journals, matches

EVENTS = ("latecomer", "departure", "replacement", "move", "swap", "absence", "return")
EVENTS += ("untold", "wrong name", "struck turn", "new member list", "restart")
EVENTS += ("sheet by phone", "sent again by phone", "list before any typing")

# The few seeds are chosen so that together they have every event, and show every planted fault.
BATCHES_OF_DAYS = sized(
    small=[[15, 9, 2, 1, 0, 8, 12, 14]],
    full=[range(first, first + 60) for first in range(0, 240, 60)],
)
CLUBS = sized([0, 5], range(30))


@pytest.mark.parametrize("days", BATCHES_OF_DAYS)
def test_no_day_has_a_silent_wrong_result(days):
    outcomes = [play_in_a_new_file(seed) for seed in days]
    assert [line for outcome in outcomes for line in outcome.wrong] == []
    counts = sum((outcome.counts for outcome in outcomes), Counter())
    assert [event for event in EVENTS if not counts[event]] == []
    # Stamping every list provisional, or naming every player, would pass too. A list from the
    # phones alone has no strips behind it, so it is rightly provisional.
    assert counts["firm list"] > 2 * (counts["provisional list"] - counts["list before any typing"])
    assert counts["named"] < counts["total"] / 10


def an_empty_chair_is_passed_over(patch):
    patch.setattr(stubs.OpenStub, "stops", stubs.OpenStub.asked)


def entry_asks_in_order_of_arrival(patch):
    def stops(stub):
        record = records[-1]
        line = {line.player: line for line in stub.asked}
        return [line[p.player] for p in record.lineup.cells[stub.stub.cell] if p.player in line]

    records, real = [], stubs.stub_of
    patch.setattr(
        stubs, "stub_of", lambda record, stub: records.append(record) or real(record, stub)
    )
    patch.setattr(stubs.OpenStub, "stops", property(stops))


def who_returns_is_asked_last(patch):
    def participation(lineup, player, *more, real=checkin._participation_of_newcomer):
        returned.update({player} & lineup.withdrawn.keys())
        return real(lineup, player, *more)

    def stops(stub, real=stubs.OpenStub.stops.fget):
        return sorted(real(stub), key=lambda line: getattr(line, "player", None) in returned)

    returned = set()
    patch.setattr(checkin, "_participation_of_newcomer", participation)
    patch.setattr(stubs.OpenStub, "stops", property(stops))


def mended_totals_are_guessed(patch):
    patch.setattr(crosscheck, "verdicts_from_running_totals", guessed_verdicts)


def open_totals_go_unsaid(patch):
    patch.setattr(crosscheck.CrossCheck, "open_totals", lambda _check, _after: [])


def a_shared_word_proves_who_it_is(patch):
    patch.setattr(directory, "is_same_person", lambda a, b: bool({*a.split()} & {*b.split()}))


def a_phone_counts_for_both_papers(patch):
    def append(db, match, entries, real=journals.append):
        own = [entry for entry in entries if getattr(entry, "by_cell", False)]
        real(db, match, [*entries, *(structs.replace(one, source=Source.STRIP) for one in own)])

    patch.setattr(journals, "append", append)


@pytest.mark.parametrize(
    "fault",
    [
        entry_asks_in_order_of_arrival,
        an_empty_chair_is_passed_over,
        who_returns_is_asked_last,
        mended_totals_are_guessed,
        open_totals_go_unsaid,
        a_shared_word_proves_who_it_is,
        a_phone_counts_for_both_papers,
    ],
)
def test_a_fault_is_caught_when_it_is_put_in(monkeypatch, fault):
    fault(monkeypatch)
    wrong = (line for seed in chain(*BATCHES_OF_DAYS) for line in play_in_a_new_file(seed).wrong)
    assert any("truly" in line for line in wrong)


def test_no_evening_in_the_grid_prints_a_wrong_page():
    outcomes = [play_in_a_new_file(seed, play_evenings) for seed in CLUBS]
    assert [line for outcome in outcomes for line in outcome.wrong] == []
    counts = sum((outcome.counts for outcome in outcomes), Counter())
    assert (counts["evening"], len(counts)) == (4 * len(CLUBS), 10)


def the_bin_still_counts(patch):
    patch.setattr(matches, "set_in_bin", lambda *_arguments: None)


def a_clash_is_dropped_silently(patch):
    def change_to(line, history, block, real=entry.TypedLine.change_to):
        return real(line, history, block) if line.revision == len(history) - 1 else None

    patch.setattr(entry.TypedLine, "change_to", change_to)


@pytest.mark.parametrize("fault", [the_bin_still_counts, a_clash_is_dropped_silently])
def test_a_fault_in_the_evening_is_caught(monkeypatch, fault):
    fault(monkeypatch)
    wrong = (line for seed in CLUBS for line in play_in_a_new_file(seed, play_evenings).wrong)
    assert any("truly" in line for line in wrong)
