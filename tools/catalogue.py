"""This script brings the Dutch catalogue in line with the code: `python -m tools.catalogue`.

New messages appear with an empty translation, and messages that are gone are dropped. Run it
again after translating: it also compiles the catalogue.
"""

import datetime

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

from tools.run import ROOT
from tourney.language import CATALOGUES, DOMAIN

_TRANSLATIONS = CATALOGUES / "nl.po"
_COMPILED = CATALOGUES / "nl" / "LC_MESSAGES" / f"{DOMAIN}.mo"
# The date is fixed, so that the same messages always compile to the same bytes.
_DATE = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)
_SOURCES = {"tourney": ("**.py", "python"), "templates": ("**.html", "jinja2")}


def messages_in_use() -> list[str | tuple[str, ...]]:
    """Return each message in the code and the templates once. One with a plural is a pair."""
    messages = (
        message
        for folder, method in _SOURCES.items()
        for _file, _line, message, _comments, _context in extract_from_dir(
            ROOT / folder, [method], {method[0]: {"silent": "false"}}
        )
    )
    return list(dict.fromkeys(messages))


def read_catalogue() -> Catalog:
    with _TRANSLATIONS.open("rb") as file:
        return pofile.read_po(file)


def main() -> None:
    old = read_catalogue()
    header = (
        'msgid ""\nmsgstr ""\n"Language: nl\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    new = Catalog(locale="nl", creation_date=_DATE)
    for message in messages_in_use():
        known = old.get(message)
        new.add(message, known.string if known else None).flags.clear()
    with _TRANSLATIONS.open("wb") as file:
        file.write(header.encode())
        pofile.write_po(file, new, width=100, omit_header=True, sort_output=True)
    with _COMPILED.open("wb") as file:
        mofile.write_mo(file, new)


if __name__ == "__main__":
    main()
