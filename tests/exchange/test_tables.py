import csv
import datetime
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import EXAMPLES, xlsx
from tourney.exchange.player_list import read_player_list
from tourney.exchange.upload import Upload
from tourney.refusal import Refusal


def read(content):
    content = content.encode() if isinstance(content, str) else content
    players = read_player_list(Upload("list", content), []).new
    return [(player.number, player.name, player.club, player.strength) for player in players]


def causes(content):
    with pytest.raises(Refusal) as refusal:
        read(content)
    return "\n".join(refusal.value.details)


TITLES = [("number", "Nr.", "LIDNUMMER"), ("name", "Naam", "Nom"), ("club", " Club "), ("Sterkte",)]
rows = st.lists(
    st.tuples(
        st.sampled_from(["Daniël Van den Broeck", "Françoise D'Hondt", 'Jan "Jef" Maes']),
        st.sampled_from(["Gent", "Lier; Oost", "Aalst, West", ""]),
        st.sampled_from([None, 91.5, 70.0]),
    ),
    min_size=1,
    max_size=4,
)


@given(rows, st.data())
def test_a_list_reads_the_same_however_it_was_saved(players, data):
    def choose(*options):
        return data.draw(st.sampled_from(options))

    expected = [(f"{n:04}", *player) for n, player in enumerate(players, 1)]
    mark, order, margin = choose(".", ","), data.draw(st.permutations(range(4))), choose([], [""])
    table = [[choose(*titles) for titles in TITLES]]
    table += [[*row[:3], str(row[3] or "").replace(".", mark)] for row in expected]
    above = choose([], [["Ledenlijst 2027"], []])
    table = (
        above + [margin + [row[at] for at in order] for row in table] + choose([], [[], ["", ""]])
    )
    if choose("csv", "csv", "xlsx") == "xlsx":
        content = xlsx(table)
    else:
        separator, text = choose(",", ";", "\t"), io.StringIO()
        text.write(choose("", f"sep={separator}\r\n"))
        csv.writer(text, delimiter=separator, lineterminator=choose("\n", "\r\n")).writerows(table)
        content = text.getvalue().encode(choose("utf-8", "utf-8-sig", "utf-16", "cp1252"))
    assert read(content) == expected


@given(st.sampled_from(["csv", "xlsx"]), st.integers(0, 5000), st.binary(max_size=4), st.booleans())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(kind, at, junk, cut_short):
    whole = (EXAMPLES / "players.csv").read_bytes() if kind == "csv" else xlsx([["name"], ["An"]])
    at %= len(whole)
    with suppress(Refusal):
        players = read(whole[:at] + junk + (b"" if cut_short else whole[at + len(junk) :]))
        assert all(name for _number, name, _club, _strength in players)


def test_belgian_and_dutch_name_columns_are_understood():
    assert read("Naam;Voornaam\nPeeters;An")[0][1] == "An Peeters"
    assert read("Voornaam;Tussenvoegsel;Achternaam\nWies;van 't;Hof")[0][1] == "Wies van 't Hof"
    assert read("Naam\nPeeters, An")[0][1] == "An Peeters"


def test_a_workbook_keeps_the_zeros_that_its_cell_shows():
    def edit(book):
        book.active["A2"].number_format = "0000"

    assert read(xlsx([["nr", "naam", "sterkte"], [42, "An", 1.234]], edit)) == [
        ("0042", "An", "", 1.234)
    ]


def test_every_bad_row_is_listed_at_once_with_its_place_and_value():
    found = causes("number,name,strength\n1,An,hoog\n2,,3\n3,Jo,3\n3,Bo,4\n4,Mo,9,5")
    assert found.splitlines() == [
        "Row 2, column “strength”: “hoog” is not a number.",
        "Row 3: A player needs a name.",
        "Row 5: Number 3 is in row 4 too.",
        "Row 6: It has more cells than the header. Is there a comma in a value?",
    ]


def second_sheet(book):
    book.copy_worksheet(book.active).title = "Oud"


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(101_000_000))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "empty"),
        (lambda: "a,b\n1,2", "No header row"),
        (lambda: "name,naam\nAn,Jo", "mean the same"),
        (lambda: 'name,club\n"An,Gent\nJo,Lier', "Row 2 has a quotation mark"),
        (lambda: "name\nDaniël".encode("mac-roman"), "Row 2 has letters"),
        (lambda: "name\nDaniël\n".encode() + "Noël".encode("cp1252"), "Row 3 has letters"),
        (lambda: b"\xd0\xcf\x11\xe0rest", "old XLS"),
        (lambda: b"PK\x03\x04rest", "damaged"),
        (lambda: xlsx([["name", "strength"], ["An", "=1+1"]]), "no result yet"),
        (lambda: xlsx([["name", "club"], ["An", "#N/A"]]), "error #N/A"),
        (lambda: xlsx([["name", "strength"], ["An", datetime.date(2027, 5, 9)]]), "a date"),
        (lambda: xlsx([["name"], ["An"]], second_sheet), "Sheet and Oud"),
        (bomb, "unpacks to more than"),
        (lambda: "name\n" + "An\n" * 20_001, "more than 20000 players"),
        (lambda: bytes(20_000_001), "larger than 20 MB"),
    ],
)
def test_a_file_that_cannot_be_read_with_certainty_is_refused_with_its_cause(make, cause):
    assert cause in causes(make())


def test_a_list_at_the_limit_is_read():
    assert (
        len(read("number,name\n" + "".join(f"{n},Speler {n}\n" for n in range(20_000)))) == 20_000
    )
