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
from tourney.domain.record.slugs import free_slug, slug_for
from tourney.language import _, spoken
from tourney.resources import resource_folder

GENERATOR = b'<meta name="generator" content="Tourney">'  # in every page, to know it by

_FILES = {View.PLAYERS: "index.html", View.CATEGORIES: "categories.html", View.CLUBS: "clubs.html"}


def website(desk: Desk, name: str) -> dict[str, bytes]:
    """Each page by the name of its file."""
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
        reports = [match_report(listing, it, season.table.rules.team, False) for it in View]
        chart = rank_chart(check, record.match.blocks[-1])
        pages[file] = page.render(menu=menu, file=file, reports=reports, chart=chart)
    return {file: html.encode() for file, html in pages.items()}


def zipped(pages: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, html in pages.items():
            # A ZipInfo has a fixed date. Zip cannot hold that of a clock that says 1970.
            archive.writestr(zipfile.ZipInfo(file), html, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _match_files(records: list[MatchRecord]) -> dict[str, str]:
    """Plain lower-case names, which mean the same to every web server and file system."""
    stems: dict[str, str] = {}
    for match in (record.match for record in records):
        stems[match.slug] = free_slug(slug_for(match.slug), stems.values())
    return {slug: f"match-{stem}.html" for slug, stem in stems.items()}
