"""The same match as a spreadsheet, which LibreOffice Calc recalculates and exports as a PDF."""

import os
import shutil
import sys
from pathlib import Path

from openpyxl import Workbook

from benchmarks.findings import Work, command
from tools.made_up import Scores, subtotals_of
from tourney.domain.players.player import Player


def exporting(folder: Path, players: list[Player], scores: Scores) -> Work:
    """Write the match as a workbook, and return work that has Calc export it as a PDF.

    The formulas have no stored results, so Calc must work them out.
    """
    program = os.environ.get("TOURNEY_SOFFICE") or shutil.which("soffice")
    if not program:
        sys.exit("The benchmark needs LibreOffice: soffice on the PATH, or in TOURNEY_SOFFICE.")
    book, last = Workbook(), len(players) + 1
    entry, standings = book.worksheets[0], book.create_sheet("Standings", 0)
    entry.title, entry.sheet_state = "Entry", "hidden"
    entry.append(["name", "club", *"123", *"123", "agreed", "total", "rank", "order"])
    standings.append(["Place", "Name", "Club", "Block 1", "Block 2", "Block 3", "Total", "%"])
    blocks = [subtotals_of(scores, block) for block in (1, 2, 3)]
    for n, player in enumerate(players, 2):
        papers = [block[player.id].points for block in blocks] * 2
        checks = [f"=AND(C{n}=F{n},D{n}=G{n},E{n}=H{n})", f"=SUM(C{n}:E{n})"]
        places = [f"=RANK(J{n},J$2:J${last})", f"=K{n}+COUNTIF(K$1:K{n - 1},K{n})"]
        entry.append([player.name, player.club, *papers, *checks, *places])
        row = f"MATCH({n - 1},Entry!L$1:L${last},0)"
        listed = [f"=INDEX(Entry!{column}$1:{column}${last},{row})" for column in "KABCDEJ"]
        standings.append([*listed, f"=ROUND(100*G{n}/G$2,2)"])
    book.save(file := folder / "match.xlsx")
    profile = f"-env:UserInstallation={(folder / 'calc').as_uri()}"
    return command(program, profile, "--headless", "--convert-to", "pdf", "--outdir", folder, file)
