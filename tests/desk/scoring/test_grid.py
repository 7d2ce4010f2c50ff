"""The score grid stores ordinary readings, and a score says who is there."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tourney.desk import matches
from tourney.desk.lineup import regulars
from tourney.desk.lineup.visitors import WhichPlayer, check_in_visitor, is_new_club
from tourney.desk.scoring import grid
from tourney.desk.scoring.entry import Clash
from tourney.desk.scoring.recording import DoubtfulEntry
from tourney.domain.record.scores import Source
from tourney.refusal import Refusal


def listed(tourney, slug="m", **options):
    return [player.number for player in regulars.regulars_of(tourney.desk, slug, **options)]


def test_a_score_checks_in_and_an_emptied_row_stayed_home(evening):
    evening.grid("0042", "412")
    evening.grid("0017", "0", accept=True)
    evening.grid("0108", "388")
    evening.grid("0108", "")
    assert evening.totals() == {"0042": 412, "0017": 0}
    assert evening.figures() == ["412", "0", "388", "?"]


def test_a_slash_is_present_but_unknown(evening):
    evening.grid("0042", "/")
    assert evening.totals() == {"0042": None}


def test_a_player_with_a_chair_stays_when_the_row_is_emptied(drawn):
    drawn.grid("0042", "120")
    drawn.grid("0042", "")
    assert "0042" in drawn.totals()


@pytest.mark.parametrize(
    ("text", "refusal"),
    [("4x0", Refusal), ("12,5", Refusal), ("4120", DoubtfulEntry), ("71", DoubtfulEntry)],
)
def test_a_figure_that_is_not_saved_checks_nobody_in(evening, text, refusal):
    before = evening.db.read_bytes()
    with pytest.raises(refusal):
        evening.grid("0042", text)
    assert evening.db.read_bytes() == before


def test_a_score_above_the_maximum_is_doubted_and_then_keeps_the_match_open(evening):
    evening("scores maximum m 400")
    with pytest.raises(DoubtfulEntry) as doubt:
        evening.grid("0042", "401")
    assert doubt.value.details == ("An Peeters: this makes more than the maximum of 400.",)
    evening.grid("0042", "401", accept=True)
    assert "401 is more than the maximum of 400" in evening.refuses("match close m")


@pytest.mark.parametrize(
    ("others", "low", "plausible"), [([], "99", "105"), (["950", "710", "1210"], "121", "240")]
)
def test_a_score_that_lacks_a_digit_is_doubted(evening, others, low, plausible):
    for number, text in zip(("0017", "0108", "0111"), others, strict=False):
        evening.grid(number, text)
    with pytest.raises(DoubtfulEntry) as doubt:
        evening.grid("0042", low)
    assert doubt.value.details == ("An Peeters: this is unusually low.",)
    evening.grid("0042", plausible)
    evening.grid("0042", low, accept=True)
    assert evening.totals()["0042"] == int(low)


def test_a_low_score_is_no_surprise_after_few_turns_or_with_a_second_paper(drawn):
    drawn.grid("0017", "120")
    assert drawn.grid("0042", "12").field.text == "12"
    drawn("match delete m")
    drawn("match new m --date 2027-01-16 --single-entry --breaks ''")
    drawn.grid("0017", "710")
    for number, turns, text in (("0042", 7, "150"), ("0108", 2, "0")):
        drawn("match checkin m", number)
        drawn(f"match leave m {number} --after {turns}")
        assert drawn.grid(number, text).field.text == text


def test_another_tab_clashes_but_a_lost_answer_does_not(evening):
    evening.grid("0042", "412", revision=0)
    assert evening.grid("0042", "412", revision=0).field.revision == 1
    with pytest.raises(Clash) as clash:
        evening.grid("0042", "421", revision=0)
    assert clash.value.details == ("An Peeters: saved there 412, typed here 421.",)
    assert evening.figures() == ["412"]


def test_turns_that_were_not_played_take_no_points(drawn):
    drawn("match leave m 0042 --after 7")
    with pytest.raises(Refusal, match="did not play"):
        drawn.grid("0042", "99", block=2)


def test_double_entry_shows_nothing_of_the_other_paper(drawn):
    drawn.grid("0042", "120")
    drawn.grid("0017", "112")
    drawn.grid("0017", "121", source="strip")
    drawn("scores rule m 0042 --block 1 --score 119 --reason recount")
    rows = grid.rows_of(drawn.record, drawn.record.entrants, Source.STRIP)
    assert {(f.text, f.ruled) for row in rows for f in row.fields} == {("", None), ("121", None)}
    ranking = grid.ranking_beside(matches.crosscheck(drawn.desk, "m"), Source.STRIP)
    assert [row.total for row in ranking] == [121]
    assert drawn.json("check m --after 7", status=1)["counts"]["conflict"] == 1


def test_the_second_paper_can_take_another_clerk(drawn):
    drawn("match delete m")
    drawn("match new m --date 2027-01-16 --second-clerk")
    drawn.grid("0042", "120")
    with pytest.raises(Refusal, match="another clerk"):
        drawn.grid("0042", "120", source="strip")


def test_cell_order_follows_the_chairs(drawn):
    rows = grid.rows_of(drawn.record, drawn.record.entrants, Source.SHEET, by_cell=True)
    chairs = [number for cell in drawn.chairs().values() for number in cell if number]
    assert [row.player.number for row in rows] == chairs


def test_the_regulars_came_lately_and_a_guest_must_have_come_twice(evening):
    assert len(listed(evening)) == 7
    evening.grid("0042", "412")
    check_in_visitor(evening.desk, "m", "Bo Claes")
    evening("match new n --date 2027-01-23 --like m")
    assert listed(evening, "n") == ["0042"]
    assert len(listed(evening, "n", all_members=True)) == 7
    evening("match checkin n T1")
    for week in range(8):
        evening(f"match new w{week} --date 2027-02-0{week + 1} --like m")
    assert listed(evening, "w6") == ["T1", "0042"]
    assert listed(evening, "w7") == []


def test_a_visitor_is_never_taken_for_someone_with_a_similar_name(evening):
    assert check_in_visitor(evening.desk, "m", "peeters an")[0].number == "0042"
    assert check_in_visitor(evening.desk, "m", "Jan Maes (0112)")[0].number == "0112"
    for name, numbers, may_be_new in (
        ("Jan Maes", {"0111", "0112"}, False),
        ("Ann Peeters", {"0042"}, True),
    ):
        with pytest.raises(WhichPlayer) as question:
            check_in_visitor(evening.desk, "m", name, is_sure=False)
        assert {player.number for player in question.value.candidates} == numbers
        assert question.value.may_be_new == may_be_new
    with pytest.raises(Refusal, match="Nobody was found"):
        check_in_visitor(evening.desk, "m", "412")
    assert len(evening.players()) == 7


def test_a_club_is_new_until_it_has_played_or_has_a_member_list(tourney):
    for slug, day in (("m", 16), ("n", 23)):
        tourney(f"match new {slug} --date 2027-01-{day} --single-entry")
    check_in_visitor(tourney.desk, "m", "Bo Claes", is_guest=False)
    assert [is_new_club(tourney.desk, slug) for slug in "mn"] == [True, False]
    tourney("players import", tourney.file("number,name\n1,An Peeters"))
    assert not is_new_club(tourney.desk, "m")


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["0042", "0017", "0108"]), st.sampled_from(["", "0", "388", "412"])
        ),
        max_size=8,
    )
)
def test_the_standings_are_what_a_spreadsheet_would_hold(evening, typing):
    evening("match delete m")
    evening("match new m --date 2027-01-16 --single-entry --breaks ''")
    for number, text in typing:
        evening.grid(number, text, accept=True)
    assert evening.totals() == {n: int(text) for n, text in dict(typing).items() if text}
