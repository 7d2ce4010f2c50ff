"""Cuts the Latin letters out of Noto Sans: `python -m tools.fonts`.

A PDF loads this small font first, and the whole one only for a name that needs it.
"""

from fontTools import subset

from tools.run import ROOT

_FOLDER = ROOT / "reports" / "tourney_reports" / "fonts"
_LETTERS = [*range(0x20, 0x180), *range(0x2010, 0x2027), 0x20AC, 0x2212, 0xFFFD]
_POSTSCRIPT_NAME = 6


def main() -> None:
    options = subset.Options(layout_features=[], name_IDs=["*"], notdef_outline=True)
    for weight in ("Regular", "Bold"):
        font = subset.load_font(_FOLDER / f"NotoSans-{weight}.ttf", options)
        cutter, name = subset.Subsetter(options), f"NotoSansLatin-{weight}"
        cutter.populate(unicodes=_LETTERS)
        cutter.subset(font)
        for record in font["name"].names:
            if record.nameID == _POSTSCRIPT_NAME:  # reportlab tells fonts apart by it
                record.string = name
        subset.save_font(font, _FOLDER / f"{name}.ttf", options)


if __name__ == "__main__":
    main()
