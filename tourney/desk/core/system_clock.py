"""Noticing that the computer's clock is wrong. Only the dates on lists depend on it."""

import datetime

from tourney.desk.core.snapshotter import Snapshotter
from tourney.language import _, local_time

# No Tourney ran before this, so an earlier time means that the clock has been reset.
EARLIEST = datetime.datetime(2025, 1, 1, tzinfo=datetime.UTC)
_LEEWAY = datetime.timedelta(days=1)


def clock_warnings(snapshotter: Snapshotter) -> list[str]:
    """Warn if the clock is before EARLIEST, or more than a day behind the newest snapshot."""
    now = datetime.datetime.now(datetime.UTC)
    if now < EARLIEST:
        return [
            _(
                "This computer's clock says that it is {year}. Set it right: lists get their time "
                "from it. The data is not harmed.",
                year=now.year,
            )
        ]
    return [
        _(
            "The last snapshot is dated {time}, which is still to come. This computer's clock is "
            "wrong, or was wrong then. The data is not harmed.",
            time=local_time(snapshot.time),
        )
        for snapshot in snapshotter.listed()[:1]
        if snapshot.time > now + _LEEWAY
    ]
