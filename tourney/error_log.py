"""Where an unexpected error is written down: a rotating file beside the database."""

import logging
import threading
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from tourney import __version__
from tourney.language import _

LARGEST_LOG = 1_000_000
_OLD_LOGS = 3
_LOCK = threading.Lock()


def log_file(database: Path) -> Path:
    return database.with_name(f"{database.stem}-errors.log")


def log_error(error: BaseException, doing: str, database: Path) -> None:
    """The file is open only while it is written: Windows cannot rotate one that another holds."""
    record = logging.makeLogRecord(
        {"msg": doing, "exc_info": (type(error), error, error.__traceback__)}
    )
    with _LOCK, suppress(OSError):
        handler = RotatingFileHandler(log_file(database), "a", LARGEST_LOG, _OLD_LOGS, "utf-8")
        handler.setFormatter(logging.Formatter(f"%(asctime)s Tourney {__version__}: %(message)s"))
        with closing(handler):
            handler.emit(record)


def error_message(database: Path) -> str:
    return _(
        "Something went wrong in Tourney. All that was saved is safe. The details are in {file}",
        file=log_file(database).resolve(),
    )
