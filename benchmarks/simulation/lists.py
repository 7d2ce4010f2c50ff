"""A secretary who brings in a whole list of figures by name: typed, pasted or as a file.

`written` has the figures on the paper, and `copied` those that she made of them.
"""

import re
from collections.abc import Callable, Mapping, Sequence

from benchmarks.simulation.chance import Chance
from benchmarks.simulation.laptop import Tab

Figures = Mapping[str, int]


def type_in(tab: Tab, block: int, written: Figures, copied: Figures, chance: Chance) -> None:
    for name, figure in copied.items():
        if tab.type(name, block, str(figure)) != "saved":
            chance.is_asked("in the grid")
            tab.type(name, block, str(written[name]), insist=True)


def paste_in(tab: Tab, block: int, written: Figures, copied: Figures, chance: Chance) -> None:
    """Paste the list, at times without its names, and at times in an order of her own."""
    order = [name for name in tab.names if name in copied]
    has_names = chance.random() < 0.5
    if not has_names and chance.slips("pasted in another order", 0.4):
        chance.shuffle(order)
    elif not has_names:
        order = tab.names
    cells = dict(copied)
    while True:
        lines = (f"{name}\t" * has_names + str(cells.get(name, "afw")) for name in order)
        preview = tab.paste(text := "\n".join(lines), block)
        if preview is None:
            return
        mistyped = [name for name in preview.doubted if cells.get(name) != written.get(name)]
        if preview.figures != {name: str(figure) for name, figure in cells.items()}:
            assert not has_names, text
            chance.is_asked("who gets what")
            has_names = True
        elif mistyped:
            chance.is_asked("in a paste", len(mistyped))
            cells |= {name: written[name] for name in mistyped}
        else:
            chance.is_asked("in a paste", len(preview.doubted))
            tab.paste(text, block, preview)
            return


def import_in(tab: Tab, block: int, written: Figures, copied: Figures, chance: Chance) -> None:
    send_file(lambda cells, right: tab.import_list(block, cells, right), written, copied, chance)


def send_file(
    send: Callable[[Figures, Sequence[str]], dict[str, str]],
    written: Figures,
    copied: Figures,
    chance: Chance,
) -> None:
    """Import a file until it goes in. She looks up only the figures that are asked about."""
    cells, right = dict(copied), list[str]()
    while questions := send(cells, right):
        chance.is_asked("in a file", len(questions))
        for key, text in questions.items():
            if key == "zero":  # A season asks once about all its zeros.
                cells |= {name: written[name] for name, figure in cells.items() if not figure}
                continue
            name = next(name for name in cells if re.search(rf"(^|, ){name}(,| has)", text))
            right += [key] * (cells[name] == written[name])
            cells[name] = written[name]


WAYS_IN = {"grid": type_in, "paste": paste_in, "file": import_in}
