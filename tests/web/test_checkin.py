"""The table at the door."""

import pytest

from tourney.desk.players import registry

DOOR = "/matches/m/checkin/"


@pytest.fixture
def door(drawn, visit):
    members = "number,name\n6,Frans Verhoeven\n7,Bo Claes\n8,Bo Claessens\n9,Jef Ooms"
    drawn("players import", drawn.file(members))
    return visit(drawn)


@pytest.mark.parametrize("guest", ["An Maes", "Frans Hoeven"])
def test_a_guests_name_does_not_check_in_a_member_who_has_it_inside_theirs(drawn, door, guest):
    assert "Nobody was found" in door.send(DOOR, status=422, q=guest).text
    assert len(drawn.rows()) == 7


def test_a_guests_whole_name_does_not_check_in_a_member_whose_name_starts_so(drawn, door):
    drawn("players import", drawn.file("number,name\n10,Anja Maes"))
    asked = door.send(DOOR, status=422, q="An Maes").text
    assert "is “An Maes” Anja Maes, or someone else?" in asked
    assert ("Add An Maes as someone else" in asked, len(drawn.rows())) == (True, 7)
    assert "Checked in: Anja Maes." in door.send(DOOR, q="an ma").text


def test_an_exact_name_wins(door):
    assert "Checked in: Bo Claes." in door.send(DOOR, q="bo claes").text


def test_a_latecomers_turn_does_not_touch_someone_who_is_present(drawn, door):
    drawn.scores("number,block 1\n0042,120")
    door.send(DOOR, q="ooms", first_turn="8")
    assert "Already checked in" in door.send(DOOR, q="42", first_turn="8").text
    assert drawn.rows("--after 7")["0042"]["total"] == 120


def test_checking_everyone_in_after_the_draw_asks_first(drawn, door):
    asked = door.send(DOOR, status=422, action="everyone")
    assert ("all 4 members" in asked.text, len(drawn.rows())) == (True, 7)
    door.post(DOOR, door.form_in(asked) | {"confirmed": "yes"})
    assert len(drawn.rows()) == 11


def test_a_walk_in_who_looks_like_a_member_is_pointed_out_before_and_after(door):
    assert "does have An Peeters (0042)" in door.send(DOOR, status=422, q="Ann Peeters").text
    told = door.send(DOOR + "walk-in", first_name="Ann", last_name="Peeters").text
    assert "The registry also has An Peeters (0042)" in told


def test_another_name_over_a_player_with_results_is_asked_about(drawn, door):
    path = f"/players/{drawn.id_of('0042')}/edit"
    door.send(path, first_name="Ann")
    assert "Is Mia Peeters the same person" in door.send(path, status=422, first_name="Mia").text
    assert drawn.players()["0042"]["name"] == "Ann Peeters"


def test_a_new_match_with_more_turns_than_a_sheet_holds_is_refused(door):
    assert (
        "do not fit on one sheet" in door.send("/new-match", status=422, name="x", turns="60").text
    )


def test_withdrawing_a_player_with_scores_asks_whether_she_is_going_home(drawn, door):
    drawn.scores("number,block 1\n0042,120")
    assert "going home" in door.send(DOOR, status=422, withdraw=drawn.id_of("0042")).text
    assert "0042" in drawn.rows()


def test_no_undo_is_offered_that_would_bring_back_a_deleted_walk_in(drawn, door):
    door.send(DOOR + "walk-in", first_name="Lou", last_name="Gast")
    guest = drawn.record.last_change.subjects[0]
    assert "Undo “" in door.send(DOOR, withdraw=guest).text
    registry.delete(drawn.desk, guest)
    assert not any("Undo “" in door.get(page).text for page in (DOOR, "/matches/m/draw/"))
