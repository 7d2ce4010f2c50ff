"""Pasting cells in the grid, whose rows are in the order of `NUMBERS`."""

import pytest

from tourney.desk.scoring import pasting
from tourney.domain.record.scores import Source
from tourney.refusal import Refusal

NUMBERS = ["0108", "0111", "0112", "0042", "0230", "0017", "0305"]


def paste(tourney, text, seen=None, block=1, **answers):
    rows = [tourney.id_of(number) for number in NUMBERS]
    lines = {int(key.removeprefix("line")): answer for key, answer in answers.items()}
    cells = pasting.Paste(text.replace("|", "\t"), Source.SHEET, block, rows, lines)
    return pasting.paste(tourney.desk, "m", cells, seen)


def confirmed(tourney, text, **options):
    before = tourney.totals()
    shown = paste(tourney, text, **options)
    assert (shown.receipt, tourney.totals()) == (None, before)
    return paste(tourney, text, shown.revision, **options)


@pytest.fixture
def in_blocks(evening):
    evening("match delete m")
    evening("match new m --date 2027-01-16 --single-entry")
    return evening


@pytest.mark.parametrize(
    "text",
    [
        "An Peeters|412\nElif Şahin|388\n",
        "Peeters|An|412\r\nSAHIN|Elif|388\r\n",
        "42|An Peeters|412\n230|Elif Şahin|388",
        "1.|Peeters, An|Gent|412\n2.|Şahin, Elif|Mechelen|388",
        "An Peeters|130|140|142|412\nElif Şahin|128|130|130|388",
        "An Peeters|42|412\nElif Şahin|230|388",
        "1|An Peeters|412|100%\n2|Elif Şahin|388|94,17",
        "Clubavond\n\nTotaal|Naam\n412|An Peeters\n388|Elif Şahin",
        "An Peeters|412\nWies van 't Hof|afw\n\nFrançoise D'Hondt|-\nElif Şahin|388,00",
        "Nr|Naam|Totaal|%\n1|An Peeters|412|100\n2|Elif Şahin|388|94,2\n|Gemiddelde|400|",
    ],
)
def test_known_names_go_in_at_once_in_any_shape(evening, text):
    assert paste(evening, text).receipt.summary == "2 scores are pasted."
    assert evening.totals() == {"0042": 412, "0230": 388}


@pytest.mark.parametrize(
    ("text", "block", "blocks"),
    [
        ("An Peeters|130|140|142|412", 1, [130, 140, 142]),
        ("An Peeters|130|140|270", 1, [130, 140, None]),
        ("An Peeters|afw|140|142", 1, [None, 140, 142]),
        ("An Peeters|140|142", 2, [None, 140, 142]),
        ("Naam|Deel 3|Deel 2\nAn Peeters|142|140", 1, [None, 140, 142]),
    ],
)
def test_blocks_go_from_the_field_on_or_by_their_titles(in_blocks, text, block, blocks):
    shown = paste(in_blocks, text, block=block)
    if not shown.receipt:
        paste(in_blocks, text, shown.revision, block=block)
    assert in_blocks.rows()["0042"]["blocks"] == blocks


def test_a_last_column_that_may_be_a_block_or_the_total_is_shown_first(in_blocks):
    confirmed(in_blocks, "An Peeters|70|80|150")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("400\n" * 8, "Lines copied: 8. Rows from this field on: 7."),
        ("400|388\n", "copied: 2. Columns from this field on: 1."),
        ("An Peeters|412\nElif Şahin|4x0", "Row 2: Elif Şahin “4x0” is not a score"),
        ("An Peeters|412\nPeeters An|388", "An Peeters (0042) is there twice"),
        ("An Peeters|afw\nElif Şahin|", "no scores"),
    ],
)
def test_what_cannot_be_read_is_refused_whole(evening, text, cause):
    with pytest.raises(Refusal) as refusal:
        paste(evening, text)
    assert (cause in refusal.value.details[0], evening.totals()) == (True, {})


def test_a_total_that_is_not_the_sum_of_its_blocks_is_refused(in_blocks):
    text = "An Peeters|130|140|142|412\nElif Şahin|128|130|130|388\nWies van 't Hof|99|99|99|279"
    with pytest.raises(Refusal) as refusal:
        paste(in_blocks, text)
    assert "Row 3: Wies van 't Hof has a total of 279" in refusal.value.details[0]


def test_an_empty_cell_wipes_nothing_and_a_replaced_score_is_shown_first(evening):
    evening.grid("0108", "400")
    evening.grid("0042", "410")
    outcome = confirmed(evening, "Françoise D'Hondt|\nAn Peeters|412")
    assert [str(old) for line in outcome.lines for old in line.replaced.values()] == ["410"]
    assert evening.totals() == {"0042": 412, "0108": 400}


def test_a_score_that_was_saved_since_the_preview_is_shown_before_it_is_replaced(evening):
    shown = paste(evening, "400\n388")
    evening.grid("0108", "412")
    assert paste(evening, "400\n388", shown.revision).receipt is None


def test_a_name_like_a_members_has_no_default_and_any_other_is_a_guest(evening):
    text = "An Peters|412\nBo Claes|388"
    shown = paste(evening, text)
    assert [line.answer for line in shown.lines] == ["", "new"]
    assert (paste(evening, text, shown.revision).receipt, len(evening.players())) == (None, 7)
    paste(evening, text, shown.revision, line1=evening.id_of("0042"))
    assert evening.totals() == {"0042": 412, "T1": 388}


def test_an_undo_keeps_what_was_typed_since(evening):
    evening.grid("0108", "400")
    undo = confirmed(evening, "401\n388\n377").undo
    evening.grid("0112", "366")
    pasting.take_back(evening.desk, "m", undo)
    assert evening.totals() == {"0108": 400, "0112": 366}


def test_an_undo_takes_the_maximum_back_too(evening):
    undo = paste(evening, "An Peeters|412\nMaximum|500").undo
    assert evening.record.maximum == 500
    pasting.take_back(evening.desk, "m", undo)
    assert (evening.record.maximum, evening.totals()) == (None, {})


def test_a_new_name_is_read_in_the_order_of_the_known_ones(evening):
    confirmed(evening, "Peeters|An|412\nWalter|Bo|388")
    assert evening.players()["T1"]["name"] == "Bo Walter"


def test_member_numbers_are_no_scores(in_blocks):
    assert paste(in_blocks, "An Peeters|42|170|165\nElif Şahin|230|160|150").receipt
    confirmed(in_blocks, "305|140|150\n108|120|130")
    assert {number: row["blocks"] for number, row in in_blocks.rows().items()} == {
        "0042": [170, 165, None],
        "0230": [160, 150, None],
        "0305": [140, 150, None],
        "0108": [120, 130, None],
    }


def test_running_totals_are_not_added_up_unasked(in_blocks):
    rows = {"0042": "150|290|450", "0017": "100|210|320", "0108": "120|250|380"}
    rows["0230"] = "110|230|340"
    text = "\n".join(f"{number}|{figures}" for number, figures in rows.items())
    assert confirmed(in_blocks, text).receipt is None
    in_blocks("match checkin m --all")
    file = in_blocks.file(f"number|block 1|block 2|block 3\n{text}")
    assert "figures=separate" in in_blocks.refuses("scores import m --source sheet", file)
