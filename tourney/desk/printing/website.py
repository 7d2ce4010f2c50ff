"""A season with its matches as static pages. They need no script and nothing from elsewhere."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import replace

from tourney.desk.core.desk import Desk
from tourney.desk.printing.charts import rank_chart
from tourney.desk.printing.groupings import VIEWS, View, match_report
from tourney.desk.printing.seasons import season_report
from tourney.desk.rendering import Linked
from tourney.desk.results import seasons
from tourney.desk.results.lists import current
from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.slugs import free_slug, slugify
from tourney.language import _, spoken
from tourney.resources import resource_folder

# Every page has this tag, so that Tourney can recognise the files that it wrote.
GENERATOR = b'<meta name="generator" content="Tourney">'

_FILES = {View.PLAYERS: "index.html", View.CATEGORIES: "categories.html", View.CLUBS: "clubs.html"}


def website(desk: Desk, name: str) -> dict[str, bytes]:
    """Return the pages of the season with this name, keyed by file name."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    season, records = seasons.with_matches(desk, name)
    files = _match_files(records)

    def link_to(text: Linked) -> str | None:
        return files.get(text.key) if text.kind == "match" else None

    templates = Environment(
        loader=FileSystemLoader(resource_folder("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(_=_, link_to=link_to, language=spoken(), season=season.name)
    page = templates.get_template("website/page.html")
    menu = {_FILES[view]: _(title) for view, title in VIEWS.items()}

    pages = {
        file: page.render(menu=menu, file=file, reports=[season_report(season, view)], chart=None)
        for view, file in _FILES.items()
    }
    for record in records:
        check, file = CrossCheck(record), files[record.match.slug]
        listing = replace(current(check), is_public=True)
        reports = [match_report(listing, view, season.table.rules.team, False) for view in View]
        chart = rank_chart(check, record.match.blocks[-1])
        pages[file] = page.render(menu=menu, file=file, reports=reports, chart=chart)
    return {file: html.encode() for file, html in pages.items()}


def zipped(pages: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, html in pages.items():
            # Use ZipInfo's fixed date: zip cannot hold a date before 1980, from a wrong clock.
            archive.writestr(zipfile.ZipInfo(file), html, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _match_files(records: list[MatchRecord]) -> dict[str, str]:
    """Return a file name for each match, keyed by the match's slug.

    The names are plain and in lower case, so they mean the same to every web server and file
    system.
    """
    stems: dict[str, str] = {}
    for match in (record.match for record in records):
        stems[match.slug] = free_slug(slugify(match.slug), stems.values())
    return {slug: f"match-{stem}.html" for slug, stem in stems.items()}
