"""A made-up year of three clubs, against a plain calculation that shares nothing with Tourney.

The clubs send match files to the federation, which keeps a season, a championship, an interclub and
a running ranking. A correction comes in after the season is closed, and then players are promoted.
"""

import random
from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import ceil

import pytest

from tests.sizes import sized

CLUBS = ("Gent", "Lier", "Tielt")
NAMES = "Aerts Bogaert Claes Desmet Engelen Franck Goossens Hermans Ide Janssens Kerckx Lemmens "
NAMES += "Maes Nuyts Ooms Pauwels Quintens Raes"
CLUB = {str(100 + n): CLUBS[n % 3] for n in range(18)}
CATEGORY = {str(100 + n): "ABC"[n // 6] for n in range(18)}
SECOND_TEAM = ("111", "114", "117")  # These play for Tielt 2 in the interclub.


def ranks(merits):
    return {who: 1 + sum(other > own for other in merits.values()) for who, own in merits.items()}


def hundredths(value):
    return int(value * 100 + Fraction(1, 2)) / 100


def percent_of_winner(day):
    return {who: Fraction(100 * total, max(day.values())) for who, total in day.items()}


def ranking_points(day):
    totals = sorted(day.values())
    winner, middle = totals[-1], Fraction(totals[len(totals) // 2] + totals[~(len(totals) // 2)], 2)
    return {who: max(0, 100 - (winner - own) * 20 / (winner - middle)) for who, own in day.items()}


def means(days, worth, best, minimum):
    values = defaultdict(list)
    for day in days:
        for who, value in worth(day).items():
            values[who].append(value)
    kept = {who: sorted(own)[-best:] for who, own in values.items() if len(own) >= minimum}
    return {who: sum(own) / len(own) for who, own in kept.items()}


def expected_rows(merits):
    return {who: (rank, hundredths(merits[who])) for who, rank in ranks(merits).items()}


def team_results(day):
    places = defaultdict(list)
    for who, place in ranks(day).items():
        places["Tielt 2" if who in SECOND_TEAM else CLUB[who]].append(place)
    return {team: sum(sorted(own)[:3]) for team, own in places.items() if len(own) >= 3}


def team_rows(meetings):
    results = defaultdict(list)
    for day in meetings:
        for team, result in team_results(day).items():
            results[team].append(result)
    sums = {team: sum(sorted(own)[:2]) for team, own in results.items() if len(own) >= 2}
    places = ranks({team: -total for team, total in sums.items()})
    return {team: (places[team], total) for team, total in sums.items()}


def one_up_and_down(merits):
    next_year = dict(CATEGORY)
    for lower, higher in ("BA", "CB"):
        rising, falling = (
            sorted((who for who in merits if CATEGORY[who] == category), key=merits.get)
            for category in (lower, higher)
        )
        next_year |= {rising[-1]: higher, falling[0]: lower}
    return next_year


def ranked(found, figure="average"):
    return {row["number"]: (row["rank"], row[figure]) for row in found["rows"] if row["rank"]}


def with_members_of(federation, club):
    club("players import", federation.output("players export", "members.csv"))
    return club


def type_scores(laptop, slug, totals):
    lines = "".join(f"{who},{total}\n" for who, total in totals.items())
    laptop(f"scores import {slug} --source sheet", laptop.file("number,block 1\n" + lines))


def play(laptop, slug, date, totals, season):
    laptop(f"match new {slug} --date {date} --season '{season}' --single-entry --breaks ''")
    laptop(f"match checkin {slug}", *totals)
    if season == "Interclub" and (second := [who for who in SECOND_TEAM if who in totals]):
        laptop(f"match team {slug} 2", *second)
    type_scores(laptop, slug, totals)
    laptop(f"match close {slug}")


@pytest.mark.parametrize("seed", sized([1], [1, 2]))
def test_a_year_equals_a_plain_calculation(laptop, seed):
    chance, federation = random.Random(seed), laptop()
    members = zip(CLUB, NAMES.split(), CLUB.values(), CATEGORY.values(), strict=True)
    lines = "".join(",".join(member) + "\n" for member in members)
    federation("players import", federation.file("number,name,club,category\n" + lines))
    clubs = {club: with_members_of(federation, laptop()) for club in CLUBS}
    federation("competition new Ranking --preset running-ranking")
    federation("competition new Interclub --preset interclub")

    def totals_of(players, share):
        return {who: chance.randrange(300, 400, 2) for who in players if chance.random() < share}

    def send(club, slug):
        return federation("import", clubs[club].output(f"export {slug}", f"{slug}.json"))

    days, season, meetings = {}, [], []
    for month, club in product(("2025-10", "2025-12", "2026-02", "2026-04"), CLUBS):
        slug, own = f"{club}-{month}", [who for who in CLUB if CLUB[who] == club]
        days[slug] = f"{month}-10", totals_of(own[:3], 1) | totals_of(own[3:], 0.7)
        play(clubs[club], slug, *days[slug], "2025-2026")
        send(club, slug)
        season.append(slug)
    for club, date in zip(CLUBS, ("2025-11-15", "2026-01-17", "2026-03-14"), strict=True):
        days[slug := f"meeting-{club}"] = date, totals_of(CLUB, 0.85)
        play(clubs[club], slug, *days[slug], "Interclub")
        send(club, slug)
        federation(f"match season {slug} 2025/26 --also")
        meetings.append(slug)
    federation("match season meeting-Lier 2025-2026 --out")
    season += ["meeting-Gent", "meeting-Tielt"]

    # Whoever wins the championship's morning goes home at noon.
    host, morning = clubs["Gent"], totals_of(CLUB, 1) | {"105": 450}
    afternoon = totals_of([who for who in CLUB if who != "105"], 1)
    play(host, "cup", "2026-05-09", morning, "")
    host("match next cup cup-2")
    host("match withdraw cup-2 105")
    type_scores(host, "cup-2", afternoon)
    host("match close cup-2")
    for slug, totals in (("cup", morning), ("cup-2", afternoon)):
        days[slug] = "2026-05-09", totals
        send("Gent", slug)
    added = {who: morning[who] + afternoon.get(who, 0) for who in morning}
    assert ranked(federation.json("season 'cup · 09-05-2026'"), "points") == expected_rows(added)
    assert ranked(federation.json("standings cup-2 --together"), "total") == expected_rows(added)
    assert ranks(added)["105"] == 18

    def season_merits():
        played = [days[slug][1] for slug in season]
        return means(played, percent_of_winner, ceil(14 / 4), ceil(14 * 0.33))

    federation("season 2025-2026 --best 25% --minimum 33% --save")
    federation("competition close 2025-2026")
    frozen = expected_rows(season_merits())
    assert ranked(federation.json("season 2025-2026")) == frozen

    # Two late corrections come in, of which one is of the match that was taken out of the season.
    for club, slug in (("Lier", "meeting-Lier"), ("Gent", "meeting-Gent")):
        totals = days[slug][1]
        totals[last := min(totals, key=totals.get)] = 440
        clubs[club](f"match reopen {slug} --reason recounted")
        type_scores(clubs[club], slug, {last: 440})
        clubs[club](f"match close {slug}")
        assert ("“2025-2026” is closed" in send(club, slug).err) == (slug in season)
    assert ranked(federation.json("season 2025-2026")) == frozen != expected_rows(season_merits())
    federation("competition close 2025-2026")
    assert ranked(federation.json("season 2025-2026")) == expected_rows(season_merits())

    teams = federation.json("season Interclub --by teams")["teams"]
    assert {t["team"]: (t["rank"], t["points"]) for t in teams if t["rank"]} == team_rows(
        days[slug][1] for slug in meetings
    )

    for on, after in (("2026-03-14", "2025-03-14"), ("2026-12-10", "2025-12-10")):
        window = [totals for date, totals in days.values() if after < date <= on]
        merits = means(window, ranking_points, best=99, minimum=3)
        assert ranked(federation.json(f"season Ranking --on {on}")) == expected_rows(merits)

    next_year = one_up_and_down(season_merits())
    federation("competition promote 2025-2026 --up-down 1 --apply")
    assert {who: row["category"] for who, row in federation.players().items()} == next_year
    for old in ("standings cup", "season 2025-2026"):
        assert {row["number"]: row["category"] for row in federation.json(old)["rows"]} == CATEGORY
