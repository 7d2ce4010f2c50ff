"""The team labels of a match's entrants."""

from collections.abc import Mapping

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt, require_fresh, saved_if
from tourney.domain.record.outline import MatchOutline
from tourney.language import _
from tourney.store import matches


def labels_in(record: MatchOutline) -> dict[str, str]:
    """Return the label of each entrant who has one, by id."""
    return {player.id: player.team for player in record.entrants if player.team}


def set_teams(desk: Desk, slug: str, labels: Mapping[str, str], seen: str | None = None) -> Receipt:
    """Give entrants, by id, a team label for this match. An empty one puts them in their club's."""
    with desk.writing() as tx:
        record = tx.open_record(slug)
        stored = labels_in(record)
        require_fresh(seen, stored, [f"{record.labels[p]}: {team}" for p, team in stored.items()])
        matches.set_teams(tx.db, record.match, {record.entrant(p).id: t for p, t in labels.items()})
    has_changed = any(team != stored.get(player, "") for player, team in labels.items())
    return saved_if(has_changed, _("The teams are saved."))
