"""A made-up season, and the many ways in which a secretary may lay it out in a workbook."""

import csv
import datetime
import io
from dataclasses import dataclass

from tests.exchange.writers import ods, xls
from tests.support import xlsx

NAMES = [
    ("An", "Peeters"),
    ("Els", "De Smet"),
    ("Zoë", "Maes"),
    ("Jan", "Van den Broeck"),
    ("Hélène", "D'Hondt"),
    ("Max", "Wouters"),
    ("Wim", "Aerts"),
    ("Marc", "De Smet"),
    ("Rita", "Verhoeven"),
]
MONTHS = "januari februari maart april mei juni juli augustus september oktober november december"
WRITTEN_DATES = [
    lambda day: f"{day:%d-%m-%Y}",
    lambda day: f"{day.day}.{day.month}.{day:%y}",
    lambda day: day.isoformat(),
    lambda day: f"{day.day} {MONTHS.split()[day.month - 1]} {day.year}",
    lambda day: f"Avond {day:%d-%m-%Y}",
    lambda day: f"{day.day} {MONTHS.split()[day.month - 1][:3]}",
]


@dataclass
class Season:
    """The totals by date and by first and last name. `maxima` is empty if the club keeps none."""

    totals: dict
    maxima: dict

    @property
    def players(self):
        return [name for name in NAMES if any(name in own for own in self.totals.values())]


def made_up_season(chance):
    first = datetime.date(2025, 9, 2) + datetime.timedelta(days=chance.randrange(130))
    days = [first + datetime.timedelta(weeks=week) for week in range(chance.randint(2, 6))]
    totals = {
        day: {name: chance.randint(200, 560) for name in chance.sample(NAMES, chance.randint(5, 9))}
        for day in days
    }
    return Season(totals, chance.choice([{}, {day: chance.randint(570, 640) for day in days}]))


def in_columns(season, chance):
    """Return a file with a column for each evening, and the options that it needs."""
    kind = chance.choice([xlsx, xlsx, xls, ods, as_text])
    as_title = chance.choice([*WRITTEN_DATES, *[lambda day: day] * 4 * (kind is not as_text)])
    absent = chance.choice([None, None, "-", "afw", 0])
    scores = {
        name: [own[name] for own in season.totals.values() if name in own]
        for name in season.players
    }
    players = chance.choice([[*scores], sorted(scores, key=lambda name: -sum(scores[name]))])
    names = name_columns(players, chance)
    places = {chance.choice(["Plaats", "#", "Pos"]): range(1, len(players) + 1)}
    front = (
        chance.choice([{}, places]) | names | chance.choice([{}, {"Club": ["Lier"] * len(players)}])
    )
    reckonings = [
        (["Totaal", "Som", "Tot."], sum),
        (["Gemiddelde", "Gem."], lambda own: round(sum(own) / len(own), 1)),
        (["Gespeeld", "Aantal"], len),
        (["Hoogste", "Beste"], max),
    ]
    derived = {
        chance.choice(titles): [reckon(scores[name]) for name in players]
        for titles, reckon in chance.sample(reckonings, chance.randint(0, 3))
    }
    if chance.random() < 0.3:
        front, derived = front | derived, {}
    evenings = {
        as_title(day): [own.get(name, absent) for name in players]
        for day, own in season.totals.items()
    }
    columns = front | evenings | derived
    rows = [[*row] for row in zip(*columns.values(), strict=True)]

    def labelled(label, figures):
        return [*(label if title == next(iter(names)) else None for title in front), *figures]

    if season.maxima:
        label = chance.choice(["Maximum", "Max.", "TOP", "Max. score"])
        rows.insert(chance.choice([0, len(rows)]), labelled(label, season.maxima.values()))
    counts = labelled("Aantal spelers", map(len, season.totals.values()))
    means = labelled(
        "Gemiddelde", (sum(own.values()) // len(own) for own in season.totals.values())
    )
    foot = chance.choice([[], [counts], [[], means, counts], [[], ["Bijgewerkt op 3 mei 2026"]]])
    above = chance.choice([[], [["Clubkampioenschap 2025-2026"], []], [[], [None, "De Letter"]]])
    table = [*above, [*columns], *rows, *foot]
    return kind(table), ["--zero", "absent"] * (absent == 0)


def in_sheets(season, chance):
    """Return a workbook with a worksheet for each evening, and the options that it needs."""
    as_title, date_is_in = chance.choice(WRITTEN_DATES), chance.choice(["name", "title", "cell"])
    has_places, has_blocks, has_percent, lists_absentees = (chance.random() < 0.5 for _ in range(4))
    total_title, name_seed = chance.choice(["Totaal", "Punten", "Score", "Ptn."]), chance.random()
    sheets = {}
    for number, (day, own) in enumerate(season.totals.items(), 1):
        players = sorted(own, key=own.get, reverse=True)
        totals = [own[name] for name in players]
        players += [name for name in season.players if name not in own and lists_absentees]
        gaps = [None] * (len(players) - len(totals))
        places = [1 + sum(other > total for other in totals) for total in totals]
        blocks = {
            "Deel 1": [total // 2 + 9 for total in totals] + gaps,
            "Deel 2": [total - total // 2 - 9 for total in totals] + gaps,
        }
        columns = {
            **({"Plaats": places + gaps} if has_places else {}),
            **name_columns(players, type(chance)(name_seed)),
            **(blocks if has_blocks else {}),
            total_title: totals + [0 if has_blocks else None] * len(gaps),
            **({"%": [total / totals[0] for total in totals] + gaps} if has_percent else {}),
        }
        above = {"name": [], "title": [[f"Uitslag {as_title(day)}"]], "cell": [["Datum", day]]}
        maximum = [["Maximum", season.maxima[day]], []] if season.maxima else []
        name = as_title(day) if date_is_in == "name" else f"Blad{number}"
        rows = zip(*columns.values(), strict=True)
        sheets[name] = [*above[date_is_in], *maximum, [*columns], *rows]
    members = [["Naam", "Telefoon"], *([" ".join(name), "09 123 45 67"] for name in NAMES)]
    overview = [["Naam", "Totaal"], *([" ".join(name), 1000] for name in season.players)]
    sheets = chance.choice([{}, {"Leden": members}, {"Klassement": overview}]) | sheets

    def fill(book):
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)

    return xlsx([], fill), []


def name_columns(players, chance):
    def written(pattern):
        return [pattern.format(*name) for name in players]

    return chance.choice(
        [
            {chance.choice(["Naam", "Speler", "Nom", "Wie"]): written("{} {}")},
            {"Naam": written("{1} {0}")},
            {"Naam": written("{1}, {0}")},
            {"Voornaam": written("{0}"), "Achternaam": written("{1}")},
            {"Naam": written("{1}"), "Voornaam": written("{0}")},
        ]
    )


def as_text(table):
    """Save a table as a Belgian Excel saves CSV, with each row filled up to the same width."""
    text, width = io.StringIO(), max(map(len, table))
    csv.writer(text, delimiter=";").writerows(
        [str(cell).replace(".", ",") if isinstance(cell, float) else cell for cell in row]
        + [None] * (width - len(row))
        for row in table
    )
    return text.getvalue().encode("cp1252")
