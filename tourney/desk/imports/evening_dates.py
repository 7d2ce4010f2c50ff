"""Giving each evening of a workbook its date and season, and asking where the file is silent."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise

from tourney.desk.core.desk import today
from tourney.desk.core.receipts import revision_of
from tourney.desk.core.transaction import Transaction
from tourney.desk.imports.import_report import ImportReport
from tourney.desk.imports.questions import Question
from tourney.desk.imports.workbooks import ListedEvening
from tourney.domain.dates import WrittenDate, parse_date
from tourney.domain.players.names import name_key
from tourney.domain.record.competition_names import competition_key, season_name_for
from tourney.domain.record.match import Match
from tourney.exchange.lists.captions import season_of
from tourney.exchange.lists.month_first import month_first_dates, shows_month_first
from tourney.exchange.tables.headers import position_of
from tourney.language import _, enumeration, long_date
from tourney.refusal import Refusal
from tourney.store import matches

_LEFT_OUT = "-"
_MONTH_FIRST = "month-first"
_LONGEST_SEASON = datetime.timedelta(days=366)
_LONGEST_GAP = datetime.timedelta(days=200)  # A mistyped year puts a date further off than this.

_Dating = datetime.date | str | None  # This is a date, a dash, or None while it is asked for.


@dataclass(frozen=True)
class DatedEvening:
    """An evening with its place in the calendar. The date is None while it is asked for."""

    listed: ListedEvening
    date: datetime.date | None
    season: str


def dated(
    tx: Transaction, evenings: Sequence[ListedEvening], season: str, report: ImportReport
) -> list[DatedEvening]:
    """Date the evenings, and drop those that the user leaves out. `season` overrides the files'."""
    stored, found = matches.load(tx.db), []
    spellings = {competition_key(match.season): match.season for match in reversed(stored)}
    for _file, group in groupby(evenings, lambda evening: evening.sheet.file):
        own = [*group]
        odd_one = _month_first_text(own)
        dates = [_date_of(tx, evening, season, odd_one, report) for evening in own]
        dates = _across_new_year(own, dates, report)
        known = [date for date in dates if isinstance(date, datetime.date)]
        _doubt_odd_dates(own, dates, report)
        earlier, usual = _season_here(stored, known), _season_of_all(known)
        for evening, date in zip(own, dates, strict=True):
            if isinstance(date, str):
                report.notes.append(_("{where} is left out.", where=evening.where))
                continue
            named = season_of(evening.sheet.table.header, evening.sheet.file)
            name = season or earlier or named or usual or (season_name_for(date) if date else "")
            found.append(DatedEvening(evening, date, spellings.get(competition_key(name), name)))
    return found


def _date_of(
    tx: Transaction, evening: ListedEvening, season: str, odd_one: str, report: ImportReport
) -> _Dating:
    """Return the evening's date, a dash if it is to be left out, or None while it is asked for.

    `odd_one` is a text in the file that can only be read month first, if there is one.
    """
    if given := _given_date(evening, report):
        return given
    written, title = evening.caption.dates, evening.caption.title
    if odd_one and (turned := month_first_dates(evening.caption.texts)) != written:
        order = _ask_for_the_order(evening, odd_one, report)
        if order is None:
            return None
        written = turned if order == _MONTH_FIRST else written
    season = season or season_of(evening.sheet.table.header, evening.sheet.file)
    complete = [date for date in written if date.year]
    if written and not complete and not written[0].in_season(season):
        season = _ask_for_the_years(evening, report)
        if not season:
            return None
    days = {(date.day, date.month) for date in written}
    dates = sorted({*filter(None, (date.in_season(season) for date in complete or written))})
    if len(dates) == len(days) == 1:
        return dates[0]
    text = _("{where} has no date. When was it played?", where=evening.where)
    if days:
        listed = enumeration(
            dict.fromkeys(f"{date.day}-{date.month}-{date.year or '…'}" for date in written[:4])
        )
        text = _(
            "{where} has more than one date: {dates}. When was it played?",
            where=evening.where,
            dates=listed,
        )
    subject = (competition_key(season), evening.where)
    question = Question(
        f"date-{revision_of((evening.sheet.id, evening.position))[:6]}",
        f"{text} " + _("A dash leaves it out."),
        parse=_parse_date_or_dash,
        option=f'--column "{title}=2026-01-13"',
    )
    # Without a season, the same title may well be another year's evening.
    answer = report.ask_once(tx, question, subject) if season else report.ask(question)
    return _parse_date_or_dash(answer) if answer else None


def _given_date(evening: ListedEvening, report: ImportReport) -> datetime.date | None:
    """Return the date that a command gave for this column or worksheet."""
    titles = evening.sheet.table.header.titles
    for name, date in report.options.layout.dates.items():
        if name_key(name) == name_key(evening.caption.title) or evening.position in position_of(
            name, titles
        ):
            return date
    return None


def _month_first_text(evenings: Sequence[ListedEvening]) -> str:
    """Return a text that shows a month before its day, also above an evening without scores."""
    titles = (title for evening in evenings for title in evening.sheet.table.header.titles)
    texts = (text for evening in evenings for text in evening.caption.texts)
    return next(filter(shows_month_first, dict.fromkeys(chain(texts, titles))), "")


def _ask_for_the_order(evening: ListedEvening, odd_one: str, report: ImportReport) -> str | None:
    file = evening.sheet.file
    text = _(
        "“{value}” has the month before the day. How are the dates in {file} written?",
        value=odd_one[:60],
        file=file,
    )
    options = {
        _MONTH_FIRST: _("The month comes first: 9/2 is 2 September."),
        "day-first": _("The day comes first: 9/2 is 9 February."),
    }
    return report.ask(Question(f"dates-{revision_of(file)[:6]}", text, options))


def _ask_for_the_years(evening: ListedEvening, report: ImportReport) -> str:
    file = evening.sheet.file
    text = _("The dates in {file} have no year. Which season is it, as in 2025-2026?", file=file)
    key = f"season-{revision_of(file)[:6]}"
    return report.ask(Question(key, text, parse=_parse_years, option="--season 2025-2026")) or ""


def _across_new_year(
    evenings: Sequence[ListedEvening], dates: list[_Dating], report: ImportReport
) -> list[_Dating]:
    """Ask for the season if the dates run from autumn into the spring of that same year.

    Excel gives a date that is typed as 8/1 the year in which it is typed.
    """
    known = [date for date in dates if isinstance(date, datetime.date)]
    steps_back = [(one, later) for one, later in pairwise(known) if later < one]
    is_given = any(_given_date(evening, report) for evening in evenings)
    if is_given or len(known) < 3 or len(steps_back) != 1 or known[-1] >= known[0]:
        return dates
    (autumn, spring), year, file = steps_back[0], known[0].year, evenings[0].sheet.file
    if autumn - spring < _LONGEST_GAP or any(date.year != year for date in known):
        return dates
    text = _(
        "In {file}, {later} comes after {earlier}. Is a year wrong?",
        file=file,
        later=long_date(spring),
        earlier=long_date(autumn),
    )
    seasons = {
        name: _("The evenings are those of {season}.", season=name)
        for name in (f"{year - 1}-{year}", f"{year}-{year + 1}")
    }
    options = {**seasons, "as-written": _("The dates are right.")}
    answer = report.ask(Question(f"years-{revision_of(file)[:6]}", text, options))
    if answer is None or answer not in seasons:
        return dates
    first = int(answer[:4])
    return [
        WrittenDate(date.day, date.month, first + (date < known[0])).in_season("") or date
        if isinstance(date, datetime.date)
        else date
        for date in dates
    ]


def _parse_years(text: str) -> str:
    if not WrittenDate(1, 1, None).in_season(text):
        raise Refusal(_("“{value}” has no year. Write 2025-2026 or 2026.", value=text[:40]))
    return text


def _parse_date_or_dash(text: str) -> datetime.date | str:
    return _LEFT_OUT if text.strip() == _LEFT_OUT else parse_date(text)


def _season_here(stored: Sequence[Match], dates: Sequence[datetime.date]) -> str:
    """Return the season of which most matches are on these dates, as after an earlier import."""
    days = set(dates)
    if not days or max(days) - min(days) > _LONGEST_SEASON:
        return ""
    sizes = Counter(match.season for match in stored if match.season)
    shared = Counter(match.season for match in stored if match.season and match.date in days)
    return next((name for name, count in shared.most_common() if 2 * count > sizes[name] > 1), "")


def _season_of_all(dates: Sequence[datetime.date]) -> str:
    """Name the calendar year of dates that lie on both sides of a summer, or else return ""."""
    years, seasons = {date.year for date in dates}, {*map(season_name_for, dates)}
    return str(min(years)) if len(years) == 1 < len(seasons) else ""


def _doubt_odd_dates(
    evenings: Sequence[ListedEvening],
    dates: Sequence[_Dating],
    report: ImportReport,
) -> None:
    """Warn of a date in the future, or one that lies far from those beside it."""
    known = [
        (evening, date)
        for evening, date in zip(evenings, dates, strict=True)
        if isinstance(date, datetime.date)
    ]
    for index, (evening, date) in enumerate(known):
        around = [
            other
            for _evening, other in known[max(index - 1, 0) : index] + known[index + 1 : index + 2]
        ]
        nearest = min((abs(other - date) for other in around), default=datetime.timedelta())
        span = max(around) - min(around) if around[1:] else _LONGEST_GAP
        if date > today():
            report.doubtful.append(
                _("{where}: {date} is still to come.", where=evening.where, date=long_date(date))
            )
        elif nearest > span:
            report.doubtful.append(
                _(
                    "{where}: {date} is out of line with the dates beside it.",
                    where=evening.where,
                    date=long_date(date),
                )
            )
