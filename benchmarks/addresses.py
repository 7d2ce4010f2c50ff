"""The address of every page and document. They come from the routes, so none is forgotten."""

from collections.abc import Iterator, Mapping
from itertools import product

from tourney.desk import Desk, matches
from tourney.games.registry import game_of
from tourney.web.app import create_app
from tourney.web.current import MatchBlueprint

# These are no pages, or exist only after an upload.
_LEFT_OUT = {"static", "entry.stub", "preview.show", "backups.restore", "backups.backup"}
_VIEWS = ("players", "categories", "clubs")


def every_address(desk: Desk, slugs: list[str], season: str) -> Iterator[str]:
    """Yield each address, with those of a match for each of these matches that has the screen.

    A player's pages are those of the match's first entrant, or else of the first match's.
    """
    app, records = create_app(desk), [matches.outline(desk, slug) for slug in slugs]
    build = app.url_map.bind("").build
    for rule in app.url_map.iter_rules():
        if rule.endpoint in _LEFT_OUT or "GET" not in (rule.methods or ()):
            continue
        screen = app.blueprints[rule.endpoint.partition(".")[0]]
        games = screen.for_games if isinstance(screen, MatchBlueprint) else object
        fitting = [record for record in records if isinstance(game_of(record.match), games)]
        for record in fitting if "slug" in rule.arguments else fitting[:1]:
            one, other, *_others = (player.id for player in record.entrants)
            known = {"slug": record.match.slug, "player_id": one, "number": 1, "table_number": 1}
            values = {name: known[name] for name in rule.arguments - {"extension"}}
            formats = [{"extension": "pdf"}, {"extension": "xlsx"}]
            for extension, query in product(
                formats if "extension" in rule.arguments else [{}],
                _queries(rule.endpoint, season, one, other),
            ):
                yield build(rule.endpoint, {**values, **extension, **query}).removeprefix("/")


def _queries(endpoint: str, season: str, one: str, other: str) -> list[Mapping[str, str]]:
    """Return the query strings with which a route is asked for."""
    match endpoint:
        case "seasons.table" | "seasons.document":
            return [{"name": season, "by": view} for view in _VIEWS]
        case "seasons.site" | "seasons.rules":
            return [{"name": season}]
        case "rankings.show" | "rankings.document":
            return [{"by": view} for view in _VIEWS[1:]]
        case "identities.merge":
            return [{"one": one, "other": other}]
        case "home.show" | "players.show" | "words.show":
            return [{}, {"q": "open"}]
        case _:
            return [{}]
