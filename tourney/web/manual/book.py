"""The manual as a whole: its files, the order of its pages, and the section for each screen.

A file goes by its path within docs/, such as "nl/zaal.md".
"""

import posixpath
from functools import cache
from pathlib import Path

from tourney.language import LANGUAGES
from tourney.resources import resource_folder
from tourney.web.manual.page import Page, Section, parse_page

_LANGUAGE_OF_DEVELOPERS = "en"


@cache
def files() -> dict[str, Path]:
    """Return every file. The developers' pages are among them, because the manual links to some."""
    folder = resource_folder("docs")
    return {
        file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()
    }


@cache
def page_at(path: str) -> Page:
    return parse_page(files()[path].read_text("utf-8"))


def language_of(path: str) -> str:
    folder = posixpath.dirname(path)
    return folder if folder in LANGUAGES else _LANGUAGE_OF_DEVELOPERS


def front_page(language: str) -> str:
    return f"{language}/README.md"


def contents(language: str) -> dict[str, Page]:
    """Return the front page, and then the pages of its language in the order that it links them."""
    front = front_page(language)
    linked = (destination(front, link)[0] for link in page_at(front).links)
    return {path: page_at(path) for path in (front, *linked) if path.startswith(f"{language}/")}


def destination(path: str, link: str) -> tuple[str, str]:
    """Return the file and the anchor to which a link on a page leads."""
    file, _hash, anchor = link.partition("#")
    folder = posixpath.dirname(path)
    return posixpath.normpath(posixpath.join(folder, file)) if file else path, anchor


def section_for(screen: str, variant: str, language: str) -> tuple[str, Section] | None:
    """Return the path of the page and the section that explains a screen, if there is one.

    The variant is a game's kind, or "evening" for a club evening. A section that names the screen
    with it, as in `rounds.show@rondo`, goes before one that names only the screen.
    """
    sections = {
        name: (path, section)
        for path, page in contents(language).items()
        for section in page.sections
        for name in section.screens
    }
    return sections.get(f"{screen}@{variant}") or sections.get(screen)
