"""One page of the manual, read from its Markdown.

A comment under a heading names the screens that the section explains, by their endpoints:

    ## Seasons
    <!-- screens: seasons.show seasons.table -->
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin

# Tables and anchors are as on GitHub, so that a link works both there and here.
_MARKDOWN = MarkdownIt("commonmark").enable("table").use(anchors_plugin, max_level=6)
_SCREENS = re.compile(r"<!--\s*screens:(.*?)-->", re.DOTALL)
_ADDRESS_ATTRIBUTES = {"link_open": "href", "image": "src"}


@dataclass(frozen=True)
class Section:
    """A heading, and the screens that the text under it explains. The page's title has level 1."""

    level: int
    title: str
    anchor: str
    screens: tuple[str, ...]


@dataclass(frozen=True)
class Page:
    """A page as HTML, with its sections and the addresses of its links and pictures, in order."""

    html: str
    sections: tuple[Section, ...]
    links: tuple[str, ...]

    @property
    def title(self) -> str:
        return self.sections[0].title


def parse_page(markdown: str) -> Page:
    tokens = _MARKDOWN.parse(markdown)
    starts = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
    return Page(
        html=_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}),
        sections=tuple(_section(tokens[at:end]) for at, end in pairwise([*starts, len(tokens)])),
        links=tuple(
            unquote(str(child.attrs[_ADDRESS_ATTRIBUTES[child.type]]))
            for token in tokens
            for child in token.children or ()
            if child.type in _ADDRESS_ATTRIBUTES
        ),
    )


def _section(tokens: list[Token]) -> Section:
    heading, title, *body = tokens
    comments = "".join(token.content for token in body if token.type == "html_block")
    return Section(
        level=int(heading.tag.removeprefix("h")),
        title="".join(child.content for child in title.children or ()),
        anchor=str(heading.attrs["id"]),
        screens=tuple(" ".join(_SCREENS.findall(comments)).split()),
    )
