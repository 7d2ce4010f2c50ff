import json
from contextlib import suppress

import jsonschema
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import EXAMPLES, ROOT
from tourney.desk import Desk, Upload, matches
from tourney.desk.imports.match_files import import_match_files, import_samples
from tourney.desk.lineup import seating
from tourney.desk.printing import plain_lists, standings
from tourney.desk.rendering import Format, render
from tourney.desk.results import lists
from tourney.domain.checking.crosscheck import CrossCheck
from tourney.exchange.match_file import schema
from tourney.refusal import Refusal

SCHEMA = json.loads((ROOT / "docs" / "match-file.schema.json").read_text("utf-8"))


@pytest.fixture
def corrected(settled):
    """With something in every journal."""
    settled("scores tops m 30 / 28")
    settled("announce m --after 7")
    settled("match close m")
    settled("match reopen m --reason review")
    settled("scores rule m 0017 --block 2 --score 160 --reason", "slip found")
    settled("match close m")
    return settled


def test_the_published_schema_is_the_one_that_the_code_reads():
    assert json.loads(json.dumps(schema())) == SCHEMA


def test_another_tourney_imports_the_whole_match_to_the_same_standings(corrected, laptop):
    file, federation = corrected.output("export m", "m.json"), laptop()
    jsonschema.validate(json.loads(file.read_bytes()), SCHEMA)
    federation("import", file)
    assert federation.json("standings m") == corrected.json("standings m")
    assert federation.output("export m", "m.json").read_bytes() == file.read_bytes()


def test_players_whom_the_other_registry_has_are_not_doubled(corrected, laptop):
    federation = laptop()
    federation("players import", EXAMPLES / "players.csv")
    federation("match new m --date 2026-01-01")
    file = corrected.output("export m", "m.json")
    assert "“m-2”" in federation("import", file).out
    assert "already" in federation("import", file).out
    assert len(federation.players()) == 7
    assert federation.json("standings m-2") == corrected.json("standings m")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version":2', '"version":3', "version 3, from a newer Tourney"),
        ('"version":2', '"version":0', "not a Tourney match file"),
        ("tourney-match", "other", "not a Tourney match file"),
        ('"points":120', '"points":-1', "$.record.readings[0]"),
        ('"block":3', '"block":9', "does not fit"),
        ('"readings"', '"raedings"', "`readings`"),
        ("]}}\n", "", "damaged"),
        ('"version":2', '"version":2,"x":' + "[" * 32 + "]" * 32, "more than 32 levels"),
        ('"file":"sheets.csv"', '"file":"' + "x" * 1001 + '"', "longer than 1000"),
    ],
)
def test_a_damaged_or_unknown_file_is_refused_by_name(worked, laptop, old, new, cause):
    text = worked.output("export m", "m.json").read_text("utf-8")
    reason = laptop().refuses("import", worked.file(text.replace(old, new), "bad.json"))
    assert "bad.json" in reason
    assert cause in reason


def test_a_result_that_does_not_follow_from_its_scores_is_refused(corrected, laptop):
    text = corrected.output("export m", "m.json").read_text("utf-8")
    file = corrected.file(text.replace('"points":140', '"points":240'), "bad.json")
    assert "announcements[2] does not fit" in laptop().refuses("import", file)


@pytest.mark.parametrize(
    "edit",
    [
        lambda result: result.update(sum_of_tops=85),
        lambda result: result["rows"][0].update(percent="463.00"),
        lambda result: result["rows"][1].update(percent_of_winner="99.00"),
        lambda result: result["rows"][1].update(gap=0),
        lambda result: result["rows"][1].update(category_rank=1),
        lambda result: result["rows"].reverse(),
    ],
)
def test_an_edited_figure_on_the_result_is_refused_as_an_edited_total_is(settled, laptop, edit):
    settled("scores tops m", *[30] * 21)
    settled("match close m")
    tree = json.loads(matches.export(settled.desk, "m"))
    edit(tree["record"]["announcements"][0]["standings"])
    file = settled.file(json.dumps(tree), "bad.json")
    assert "announcements[0] does not fit" in laptop().refuses("import", file)


def places_in(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree[:2]):
        yield tree, key
        if isinstance(value, dict | list):
            yield from places_in(value)


@settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_a_file_with_any_value_changed_is_refused_or_can_be_used(corrected, data):
    tree = json.loads(matches.export(corrected.desk, "m"))
    holder, key = data.draw(st.sampled_from(list(places_in(tree))))
    holder[key] = data.draw(st.sampled_from([None, -1, 0, 99, 2**70, "", "x\0", "NaN", [], True]))
    (corrected.folder / "other.db").unlink(missing_ok=True)
    desk = Desk(corrected.folder / "other.db")
    with suppress(Refusal):
        import_match_files(desk, [Upload("m.json", json.dumps(tree).encode())]).receipt()
        ((match, _closed),) = matches.every_match(desk)
        listing = lists.current(CrossCheck(matches.look(desk, match.slug)))
        assert render(standings.standings_report(listing), Format.TABLE)
        assert render(plain_lists.draw_report(seating.look(desk, match.slug)), Format.TABLE)


def test_the_samples_are_of_each_game_and_the_newest_has_conflicts_in_its_second_break(tourney):
    import_samples(tourney.desk)
    listed = tourney.json("match list")["matches"]
    assert [match["closed"] for match in listed] == [False] * 3 + [True] * 3
    assert [match["game"] for match in listed[:3]] == ["malino", "rondo", "woordspel"]
    assert all("verzonnen" in match["name"] for match in listed)
    problems = tourney.json(f"check {listed[0]['id']} --after 14", status=1)["problems"]
    assert {p["hint"] for p in problems} == {"transposed", "swapped-players", "running-total", None}
