"""The rules by which a list was ranked, in words.

A list states its rules, because there is more than one way to rank.
"""

from tourney.domain.ranking.clubs import ClubOrder, TeamRules
from tourney.domain.ranking.season import SeasonRules
from tourney.domain.ranking.season_methods import METHODS, Method
from tourney.domain.record.match import TieBreak
from tourney.language import N_, _, ngettext

CLUB_ORDERS = {
    ClubOrder.PLACES: N_("Lowest sum of places first, then most points"),
    ClubOrder.POINTS: N_("Most points first, then lowest sum of places"),
}


def season_rules(rules: SeasonRules) -> str:
    """Describe how a season is ranked: the method, and which results and players count."""
    parts = [_(METHODS[rules.method].title) + "."]
    if rules.method is Method.PLACES and rules.points:
        parts.append(_("From the first place on: {points}.", points=written_points(rules)))
    elif rules.method is Method.PLACES:
        parts.append(_("The last place earns 1, and each place above it 1 more."))
    if rules.best:
        parts.append(
            ngettext("The best {n} result counts.", "The best {n} results count.", rules.best)
        )
    if rules.minimum > 1:
        parts.append(_("A place takes at least {n} matches.", n=rules.minimum))
    if not rules.guests:
        parts.append(_("Guests are left out."))
    return " ".join(parts)


def written_points(rules: SeasonRules) -> str:
    """Write the points for places from the first place on, as in "10, 8, 6"."""
    return ", ".join(map(str, rules.points))


def team_rules(rules: TeamRules) -> str:
    """Describe how clubs are ranked: how many players count, and what decides the order."""
    size = ngettext(
        "Each club's best {n} player counts.", "Each club's best {n} players count.", rules.size
    )
    return f"{size} {_(CLUB_ORDERS[rules.order])}."


def tie_break(rule: TieBreak) -> str:
    """Describe how equal totals are parted. The rule must not be `TieBreak.NONE`."""
    if rule is TieBreak.LAST_BLOCK:
        return _("Between equal totals, the last block decides.")
    return _(
        "Between equal totals, the most tops decide, where all their turns and tops are known."
    )
