import pytest
from hypothesis import given
from hypothesis import strategies as st

from tourney.domain.ranking.awards import Contender, give_out
from tourney.domain.record.prize_list import parse_prize, prize_list
from tourney.refusal import Refusal


def players(*rows):
    """Each row is a name, a rank, a category and any tags, such as "an 1 A Dame"."""
    return [
        Contender(name, name, int(rank), category=category, tags=tuple(tags))
        for name, rank, category, *tags in map(str.split, rows)
    ]


def won(prizes, field, teams=()):
    awards = give_out(prize_list(map(parse_prize, prizes.split())), field, teams)
    return [(award.group or award.kind, award.position, award.winner.name) for award in awards]


def test_the_order_of_the_list_decides_and_nobody_gets_two():
    field = players("an 1 A Dame", "bo 2 A", "cis 3 B Dame", "dirk 4 B", "els 5 A dame")
    assert won("overall=1 category=1 tag:Dame=1", field) == [
        ("overall", 1, "an"),
        ("A", 1, "bo"),
        ("B", 1, "cis"),
        ("Dame", 1, "els"),
    ]
    assert won("tag:Dame=1 overall=1", field) == [("Dame", 1, "an"), ("overall", 1, "bo")]


def test_those_who_tie_each_get_the_prize_and_use_up_as_many_places():
    field = players("an 1 A", "bo 2 A", "cis 2 A", "dirk 4 A", "els 4 A")
    assert [position for _prize, position, _name in won("overall=3", field)] == [1, 2, 2]
    assert [position for _prize, position, _name in won("overall=4", field)] == [1, 2, 2, 4, 4]


def test_a_category_with_its_own_line_is_left_out_of_each_category():
    field = players("an 1 A", "bo 2 A", "cis 3 B", "dirk 4 B")
    assert won("category=1 category:b=2", field) == [
        ("A", 1, "an"),
        ("b", 1, "cis"),
        ("b", 2, "dirk"),
    ]


def test_players_without_a_category_do_not_form_one():
    field = [Contender("guest", "guest", 1), *players("an 2 A")]
    assert won("category=1", field) == [("A", 1, "an")]


def test_a_teams_prize_leaves_its_players_theirs():
    teams = [Contender("Gent", "Gent", 1), Contender("Lier", "Lier", 2)]
    assert won("team=1 overall=1", players("an 1 A"), teams) == [
        ("team", 1, "Gent"),
        ("overall", 1, "an"),
    ]


@given(
    st.lists(st.tuples(st.integers(0, 5), st.sampled_from("AB"), st.booleans()), max_size=12),
    st.permutations(["overall", "category", "tag:x"]),
    st.lists(st.integers(1, 4), min_size=3, max_size=3),
)
def test_the_winners_are_those_of_a_plain_model(people, kinds, counts):
    """The model walks down the list, and hands out a prize for as long as there are any left."""
    people = sorted(people, reverse=True)
    field = [
        Contender(str(n), str(n), 1 + sum(o[0] > total for o in people), "", "", cat, ("x",) * tag)
        for n, (total, cat, tag) in enumerate(people)
    ]
    groups = {
        "overall": {"overall": field},
        "category": {name: [p for p in field if p.category == name] for name in "AB"},
        "tag:x": {"x": [p for p in field if p.tags]},
    }
    expected = []
    for kind, count in zip(kinds, counts, strict=True):
        for name, members in groups[kind].items():
            left, position = [p for p in members if p.name not in {e[2] for e in expected}], 1
            while left and position <= count:
                equals = [p for p in left if p.rank == left[0].rank]
                expected += [(name, position, p.name) for p in equals]
                left, position = left[len(equals) :], position + len(equals)
    prizes = " ".join(f"{kind}={count}" for kind, count in zip(kinds, counts, strict=True))
    assert won(prizes, field) == expected


@pytest.mark.parametrize(
    ("prizes", "cause"),
    [
        ("overall", "is not a prize"),
        ("best=3", "is not a prize"),
        ("overall=0", "from 1 to 999"),
        ("tag=1", "needs the name"),
        ("team:Gent=1", "takes a name"),
        ("tag:Dame=1 overall=2 tag:dame=2", "Line 3"),
    ],
)
def test_a_list_that_cannot_be_is_refused(prizes, cause):
    with pytest.raises(Refusal, match=cause):
        won(prizes, [])
