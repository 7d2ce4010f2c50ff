"""Collecting match files. A file continues the match as it is known here, or is asked about."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from tourney.desk import phrases
from tourney.desk.answers import revision_of
from tourney.desk.forgetting import erase_mentions
from tourney.desk.imports.entrants import admit
from tourney.desk.imports.reviews import Brief, Question, Review
from tourney.desk.matches import free_slug
from tourney.desk.reprints import assume_printed_at_the_draw
from tourney.desk.results import current
from tourney.desk.workspace import Desk, Sitting
from tourney.domain.announcements import differences
from tourney.domain.crosscheck import CrossCheck
from tourney.domain.players import ANONYMOUS
from tourney.domain.record import JOURNALS, MatchRecord
from tourney.exchange.match_file import read_match_file
from tourney.exchange.upload import Upload
from tourney.language import _, local_time
from tourney.resources import resource_folder
from tourney.store import journals, matches, players, printed

_KEEP, _REPLACE = "keep", "replace"


class _Outcome(Enum):
    NEW = auto()
    CHANGED = auto()
    SAME = auto()


def import_match_files(desk: Desk, uploads: Sequence[Upload], brief: Brief | None = None) -> Review:
    review = Review([upload.name for upload in uploads], brief or Brief())
    records = []
    for upload in uploads:
        with review.noting_refusals(f"{upload.name}: "):
            records.append((upload.name, read_match_file(upload.content)))
    outcomes: Counter[_Outcome] = Counter()
    with review.writing(desk) as sitting:
        for file, incoming in records:
            with review.noting_refusals(f"{file}: "):
                outcomes[_take(sitting, review, incoming, file)] += 1
        review.summary = _(
            "Matches: {new} new, {changed} changed, {same} unchanged.",
            new=outcomes[_Outcome.NEW],
            changed=outcomes[_Outcome.CHANGED],
            same=outcomes[_Outcome.SAME],
        )
    return review


def import_samples(desk: Desk) -> None:
    paths = sorted(resource_folder("sample_events").glob("*.json"), reverse=True)
    import_match_files(desk, [*map(Upload.from_path, paths)]).receipt()


def _take(sitting: Sitting, review: Review, incoming: MatchRecord, file: str) -> _Outcome:
    here = {match.id: match for match in matches.load(sitting.db)}
    ours = here.get(incoming.match.id)
    if ours is None:
        slug = free_slug(incoming.match.slug, {match.slug for match in here.values()})
        incoming = replace(incoming, match=replace(incoming.match, slug=slug))
        _report(review, incoming, file, _("imported as “{match}”", match=slug))
        _store(sitting, review, incoming, file, stored={})
        return _Outcome.NEW

    # Its short name and its season are this laptop's own affair.
    match = replace(incoming.match, slug=ours.slug, season=ours.season or incoming.match.season)
    incoming, known = (
        replace(incoming, match=match),
        sitting.record_from_file(ours.slug, as_recorded=True),
    )
    if _continues(known, incoming):
        review.notes.append(f"{file}: " + _("here already, in this or a later state."))
        return _Outcome.SAME
    before = sitting.record(ours.slug)
    if _continues(incoming, known):
        stored = {name: len(getattr(known, name)) for name in JOURNALS}
    elif review.ask(_which_version(known, incoming, file)) == _REPLACE:
        matches.supersede(sitting.db, match)
        stored = {}
    else:
        review.notes.append(f"{file}: " + _("the version that is here is kept."))
        return _Outcome.SAME
    _report(review, incoming, file, _("brought up to date"))
    _store(sitting, review, incoming, file, stored)
    review.changed += _changes(before, sitting.record(_slug_of(sitting, ours.id)))
    return _Outcome.CHANGED


def _slug_of(sitting: Sitting, match_id: str) -> str:
    """Erasing a forgotten member's name can change it."""
    return next(match.slug for match in matches.load(sitting.db) if match.id == match_id)


def _continues(later: MatchRecord, earlier: MatchRecord) -> bool:
    """Free text is left out of it, because one side may have forgotten a member."""
    settings = [replace(it.match, season="", name="", place="") for it in (later, earlier)]
    if settings[0] != settings[1] and later.match.revision <= earlier.match.revision:
        return False
    return all(
        len(getattr(later, name)) >= len(getattr(earlier, name))
        and all(map(_is_same_entry, getattr(later, name), getattr(earlier, name)))
        for name in JOURNALS
    )


def _is_same_entry(one: Any, other: Any) -> bool:
    if one == other:
        return True
    texts = {name: getattr(other, name) for name in ("reason", "file") if hasattr(other, name)}
    signed = replace(one, stamp=replace(one.stamp, by=other.stamp.by), **texts)
    mentions = (one.stamp.by, other.stamp.by, *texts.values(), *(getattr(one, n) for n in texts))
    return bool(signed == other) and any(ANONYMOUS in text for text in mentions)


def _which_version(known: MatchRecord, incoming: MatchRecord, file: str) -> Question:
    """Laptops' clocks cannot be trusted to say which is newer, so the times only inform."""

    def time_of(record: MatchRecord) -> str:
        return local_time(record.last_touched) if record.last_touched else "?"

    text = _("“{match}” was changed both here and in the file.", match=known.match.name)
    options = {
        _KEEP: _("Keep the version that is here, of {time}.", time=time_of(known)),
        _REPLACE: _("Replace it by the file's, of {time}.", time=time_of(incoming)),
    }
    return Question(f"match-{revision_of(incoming)[:6]}", f"{file}: {text}", options)


def _store(
    sitting: Sitting, review: Review, record: MatchRecord, file: str, stored: Mapping[str, int]
) -> None:
    """`stored` says how many entries of each journal are here already."""
    admitted = admit(sitting, review, record.players, file)
    ours = {id: it.id for id, it in admitted.items()}
    players.save_aliases(sitting.db, ours)
    matches.save(sitting.db, record.match)
    matches.save_entrants(sitting.db, record.match, record.players, ours)
    for name in JOURNALS:
        entries = getattr(record, name)[stored.get(name, 0) :]
        journals.append_as_recorded(sitting.db, record.match, entries)
    for player in record.players:  # A file must not bring a forgotten member's name back.
        if admitted[player.id].is_anonymous and not player.is_anonymous:
            erase_mentions(sitting, replace(player, id=ours[player.id]), only=record.match)
    if not stored or len(record.changes) > stored["changes"]:
        printed.clear(sitting.db, record.match)
        assume_printed_at_the_draw(sitting, record)
    twins = phrases.twins(matches.twins(sitting.db, record.match))
    review.doubtful += [f"{file}: {line}" for line in twins]


def _report(review: Review, record: MatchRecord, file: str, outcome: str) -> None:
    match = record.match
    if not record.official:
        counts = _("It is not closed, so it counts in no season yet.")
    elif match.season:
        counts = _("It counts in season {season}.", season=match.season)
    else:
        counts = _("It belongs to no season.")
    review.notes.append(f"{file}: {phrases.occasion(match)}, {outcome}. {counts}")


def _changes(before: MatchRecord, after: MatchRecord) -> list[str]:
    name, labels = after.match.name, before.labels | after.labels
    old, new = (current(CrossCheck(record)).standings for record in (before, after))
    reasons = [
        _("Reason for the correction: {reason}", reason=reopening.reason)
        for reopening in after.reopenings
        if reopening not in before.reopenings
    ]
    lines = [phrases.difference(labels, difference) for difference in differences(old, new)]
    if (occasion := phrases.occasion(before.match)) != phrases.occasion(after.match):
        reasons.append(f"{occasion} → {phrases.occasion(after.match)}")
    return [f"{name} – {line}" for line in (*reasons, *lines)]
