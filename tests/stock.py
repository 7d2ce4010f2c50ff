"""Databases that are made once and then copied, because making one takes longer than most tests."""

import hashlib
import shutil

from tests.support import run_sql
from tourney.desk import Desk

_RENEW_KEYS = """
UPDATE setting SET value = lower(hex(randomblob(32))) WHERE name IN ('secret', 'sheet_key')
"""


class Stock:
    """A folder with an empty database, and with what lists of commands have made of it."""

    def __init__(self, folder):
        self._folder = folder
        self._empty = Desk(folder / "empty.db").path

    def install(self, tourney, with_own_keys):
        """Give an installation a migrated database without data."""
        shutil.copy(self._empty, tourney.db)
        if with_own_keys:
            run_sql(tourney.db, _RENEW_KEYS)

    def run(self, tourney, commands):
        """Run commands, or copy their outcome if they have run on the very same database before."""
        key = hashlib.sha256(tourney.db.read_bytes() + repr(commands).encode()).hexdigest()
        outcome = self._folder / key
        if outcome.exists():
            shutil.copytree(outcome, tourney.folder, dirs_exist_ok=True)
            return
        for command in commands:
            tourney(command)
        shutil.copytree(tourney.folder, outcome)
