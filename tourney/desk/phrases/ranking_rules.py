"""How a list was reckoned, in words. Every such list says it, since none is the only way."""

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
    return ", ".join(map(str, rules.points))


def team_rules(rules: TeamRules) -> str:
    size = ngettext(
        "Each club's best {n} player counts.", "Each club's best {n} players count.", rules.size
    )
    return f"{size} {_(CLUB_ORDERS[rules.order])}."


def tie_break(rule: TieBreak) -> str:
    if rule is TieBreak.LAST_BLOCK:
        return _("Between equal totals, the last block decides.")
    return _(
        "Between equal totals, the most tops decide, where all their turns and tops are known."
    )
