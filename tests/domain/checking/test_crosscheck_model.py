"""The cross-check against a plain model, which plays the same events out on dictionaries."""

from collections import Counter

from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from tests.domain.builders import STAMP, check
from tests.sizes import sized
from tourney.domain.ranking.match_methods import DuplicateTotal
from tourney.domain.ranking.match_ranking import standings_after
from tourney.domain.record.participation import Participation
from tourney.domain.record.scores import Figure, Reading, Ruling, Source, WrittenScore

TURNS = {1: [1, 2], 2: [3, 4]}
PLAYERS = "ab"

# Few players, turns and values, so that papers often meet and often agree.
where = st.tuples(st.sampled_from(PLAYERS), st.sampled_from([1, 2]))
turn = st.sampled_from([None, 0, 1, 1])
any_paper = st.tuples(st.sampled_from([None, 0, 1, 2, 2]), st.tuples(turn, turn))
paper = st.sampled_from([(2, (None, None)), (2, (1, 1)), (None, (1, 1))]) | any_paper
typing = st.tuples(st.sampled_from(["sheet", "strip"]), where, paper)
deciding = st.tuples(st.just("ruling"), where, st.integers(0, 3))
events = st.lists(st.one_of(typing, typing, typing, deciding), max_size=24)
stay = st.sampled_from([(1, 4), (1, 4), (2, 4), (3, 4), (1, 2), (1, 3), (2, 3)])
days = st.tuples(events, st.fixed_dictionaries(dict.fromkeys(PLAYERS, stay)))


def model(events, stays):
    desk = {(player, block): {} for player in PLAYERS for block in TURNS}
    for what, key, value in events:
        desk[key][what] = value
        desk[key]["since"] = set() if what == "ruling" else desk[key].get("since", set()) | {what}
    return {
        (player, block): judge(
            pile, [stays[player][0] <= t <= stays[player][1] for t in TURNS[block]]
        )
        for (player, block), pile in desk.items()
    }


def judge(pile, played):
    if not any(played):
        return "agreed", 0
    figures, columns, wrong, later = [], [], False, set()
    for source in ("sheet", "strip"):
        subtotal, turns = pile.get(source, (None, (None, None)))
        turns = [score for score, counts in zip(turns, played, strict=True) if counts]
        columns.append(turns)
        if subtotal is None and None not in turns:
            subtotal = sum(turns)
        if subtotal is not None:
            figures.append(subtotal)
            later |= {subtotal} if source in pile["since"] else set()
            rest = subtotal - sum(score or 0 for score in turns)
            wrong = wrong or rest < 0 or (rest > 0 and None not in turns)
    if "ruling" in pile:
        return ("ruling" if later - {pile["ruling"]} else "ruled"), pile["ruling"]
    if not figures:
        return "missing", None
    differ = any(None not in both and both[0] != both[1] for both in zip(*columns, strict=True))
    if wrong or differ or len(set(figures)) == 2:
        return "conflict", figures[0]
    return ("agreed" if len(figures) == 2 else "single"), figures[0]


def product(events, stays):
    def figure(points):
        return None if points is None else Figure(points)

    readings, rulings = [], []
    for what, (player, block), value in events:
        if what == "ruling":
            seen = sum((r.player, r.block) == (player, block) for r in readings)
            rulings.append(Ruling(player, block, value, "reason", seen, STAMP))
        else:
            written_score = WrittenScore.of(figure(value[0]), tuple(map(figure, value[1])))
            readings.append(Reading(player, block, Source(what), written_score, STAMP))
    participations = [
        Participation(p, first, last if last < 4 else None) for p, (first, last) in stays.items()
    ]
    return check(readings, participations, rulings, turns=4, breaks=(2,))


@settings(max_examples=sized(200, 600))
@given(days)
def test_states_scores_and_standings_follow_the_model(day):
    expected, found = model(*day), product(*day)

    verdicts = [verdict for blocks in found.verdicts.values() for verdict in blocks]
    # A ruling that is in question still counts.
    states = {key: (s.replace("ruling", "ruled"), score) for key, (s, score) in expected.items()}
    assert {(v.player, v.block.number): (v.state, v.score) for v in verdicts} == states
    assert +Counter(found.counts(4)) == Counter(state for state, _score in states.values())
    unsettled = {
        key: state for key, (state, _) in expected.items() if state not in ("agreed", "ruled")
    }
    assert {
        (p.verdict.player, p.verdict.block.number): p.kind for p in found.problems(4)
    } == unsettled

    standings = standings_after(found, found.record.match.block(2), DuplicateTotal())
    assert standings.provisional == bool(unsettled)
    for row in standings.rows:
        scores = [expected[row.player, block][1] for block in TURNS]
        assert row.total == (None if None in scores else sum(scores))


def test_the_generated_days_reach_every_state():
    for state in ("missing", "single", "agreed", "conflict", "ruled"):

        def shows(day, state=state):
            # A block that was not played is agreed too, but scores 0.
            return any(found == state and score != 0 for found, score in model(*day).values())

        unshrunk = settings(max_examples=600, phases=[Phase.generate])
        assert product(*find(days, shows, settings=unshrunk)).counts(4)[state]
