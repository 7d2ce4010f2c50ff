"""The frame around each page: the day's steps, what to do next, and the in-tray."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import g, request, session, url_for

from tourney.desk import agenda, matches
from tourney.desk.agenda import Agenda, Step
from tourney.desk.lineup import reprints
from tourney.desk.players import registry
from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.checking.progress import cell_states
from tourney.domain.checking.verdicts import State
from tourney.domain.record.match import Match
from tourney.language import N_, _
from tourney.web.current import crosscheck, desk, game, hall, hall_match, hall_slug, has_screen
from tourney.web.following import is_following

# Each step's blueprint and title.
_SCREENS = {
    Step.REGISTRY: ("players", N_("Registry")),
    Step.MATCH: ("match", N_("Match")),
    Step.CHECK_IN: ("checkin", N_("Check-in")),
    Step.ROUNDS: ("rounds", N_("Rounds")),
    Step.DRAW: ("draw", N_("Draw")),
    Step.PAPER: ("printouts", N_("Paper")),
    Step.ENTRY: ("entry", N_("Entry")),
    Step.CROSS_CHECK: ("crosscheck", N_("Cross-check")),
    Step.STANDINGS: ("standings", N_("Standings")),
    Step.CLOSING: ("closing", N_("Close and send")),
}
# Screens without a step of their own, and the screen whose step they belong to.
_PART_OF = {
    "lineup": "draw",
    "table_papers": "rounds",
    "rankings": "standings",
    "careers": "players",
    "identities": "players",
}
# The headings in the list of steps, keyed by the first step under each.
_PHASES = {
    Step.REGISTRY: N_("Before the game"),
    Step.ROUNDS: N_("During the game"),
    Step.ENTRY: N_("In the breaks"),
    Step.CLOSING: N_("After the game"),
}


@dataclass(frozen=True)
class StepLink:
    """One of the day's steps, as the list on the left shows it."""

    title: str
    url: str | None
    phase: str  # The heading above it, if it is the first step of a phase.
    is_open: bool  # Whether the page on screen belongs to this step.
    is_done: bool
    is_next: bool


@dataclass(frozen=True)
class Surroundings:
    """What the desk shows around any page. `check` is None if no match is on the desk."""

    check: CrossCheck | None
    agenda: Agenda
    steps: list[StepLink]
    cells: dict[int, list[State]]  # The in-tray: each cell's state in each block.
    holders: dict[int, list[str]]  # The clerks who have each cell open.
    outdated_papers: Sequence[int] = ()  # The cells whose printed papers are out of date.
    hall_match: Match | None = None  # The hall's match, if it is in use and not this one.

    @property
    def next(self) -> StepLink:
        return next(step for step in self.steps if step.is_next)


def surroundings() -> Surroundings:
    check = _match_on_the_desk()
    plan = agenda.plan(check, has_players=bool(check or registry.size(desk())))
    # A game's own screen, on which a table is refereed, has the name of that game.
    part_of = _PART_OF | {game().kind: "rounds"}
    steps = [
        StepLink(
            _(title),
            _url(step, screen, check is not None),
            _(_PHASES[step]) if step in _PHASES else "",
            is_open=(request.endpoint == "home.new_match" and step is Step.MATCH)
            or part_of.get(request.blueprint or "", request.blueprint) == screen,
            is_done=step in plan.done,
            is_next=step is plan.next,
        )
        for step, (screen, title) in _SCREENS.items()
        if has_screen(screen)
    ]
    if check is None:
        return Surroundings(check, plan, steps, {}, {})
    record = check.record
    needs_hall = has_screen("entry") and not record.official
    elsewhere = hall().is_in_use and needs_hall and hall_slug() != g.slug
    return Surroundings(
        check,
        plan,
        steps,
        cell_states(check),
        hall().claims.holders(g.slug),
        reprints.outdated(desk(), g.slug),
        hall_match() if elsewhere else None,
    )


def _match_on_the_desk() -> CrossCheck | None:
    """Return the match in the address, else the one last worked on, else the newest."""
    if request.endpoint == "home.new_match":
        return None
    if "slug" not in g:
        slugs = [match.slug for match, _closed in matches.every_match(desk())]
        if not slugs:
            return None
        g.slug = session["slug"] if session.get("slug") in slugs else slugs[0]
    check = crosscheck()
    if session.get("slug") != g.slug and not is_following():
        session["slug"] = g.slug
    return check


def _url(step: Step, screen: str, has_match: bool) -> str | None:
    if has_match or step is Step.REGISTRY:
        return url_for(f"{screen}.show")
    return url_for("home.new_match") if step is Step.MATCH else None
