"""Writes sample_events/ anew, by playing a made-up club: `python -m tools.samples`."""

import datetime
import random
import tempfile
from pathlib import Path

from tools.made_up import (
    Scores,
    found_club,
    lead,
    play,
    seat_match,
    subtotals_of,
    type_block,
    type_stub,
)
from tourney.desk import Desk, matches, registry, results, scores
from tourney.domain.codes import Stub
from tourney.domain.scores import Figure, Source
from tourney.resources import resource_folder

_DAYS = {
    "Septembertornooi": datetime.date(2026, 9, 19),
    "Oktobertornooi": datetime.date(2026, 10, 17),
    "Novembertornooi": datetime.date(2026, 11, 21),
    "Kersttornooi": datetime.date(2026, 12, 19),
}


def main() -> None:
    lot = random.Random(12)
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Path(folder) / "club.db")
        found_club(desk, 48, lot)
        for name, date in _DAYS.items():
            slug, present = name.lower(), lot.sample(registry.everyone(desk), lot.randint(38, 44))
            seat_match(desk, slug, f"{name} (verzonnen)", date, present)
            is_today = date == max(_DAYS.values())
            tops, played = play(
                present, lot, lead(desk, slug, turns=14, seed=3) if is_today else ()
            )
            if not is_today:
                scores.set_tops(desk, slug, tops)
            for block in (1,) if is_today else (1, 2, 3):
                type_block(desk, slug, block, played)
                results.announce(desk, slug, 7 * block)
            if is_today:
                _second_break(desk, slug, played)
            else:
                results.close(desk, slug)
            file = resource_folder("sample_events") / f"{date}-{slug}.json"
            file.write_bytes(matches.export(desk, slug))


def _second_break(desk: Desk, slug: str, played: Scores) -> None:
    """All sheets are in and most strips, with one mistake of each usual kind."""
    record = matches.look(desk, slug)
    cells = {cell: [p.player for p in places] for cell, places in record.lineup.cells.items()}
    sheets, first = subtotals_of(played, 2), subtotals_of(played, 1)
    strips = dict(sheets)
    careless = next(p for p in cells[2] + cells[3] if str(sheets[p])[-1] < str(sheets[p])[-2])
    *hundreds, tens, units = list(str(sheets[careless]))
    strips[careless] = Figure(int("".join([*hundreds, units, tens])))
    adder = cells[5][1]
    strips[adder] = Figure(first[adder].points + sheets[adder].points)
    one, other = cells[7][:2]
    strips[one], strips[other] = sheets[other], sheets[one]
    gambler = cells[9][0]
    sheets[gambler] = strips[gambler] = Figure(sheets[gambler].points, stars=4)
    for cell in cells:
        type_stub(desk, record.match, Stub(cell, 2, Source.SHEET), sheets)
    for cell in list(cells)[:-2]:
        type_stub(desk, record.match, Stub(cell, 2, Source.STRIP), strips)


if __name__ == "__main__":
    main()
