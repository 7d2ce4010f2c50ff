"""Who may do what at the workstation."""

import datetime
from dataclasses import dataclass
from enum import StrEnum

WELCOME_FOR = datetime.timedelta(hours=24)


class Role(StrEnum):
    SECRETARY = "secretary"  # whoever is at the laptop itself
    CLERK = "clerk"
    SCREEN = "screen"
    STRANGER = "stranger"


@dataclass(frozen=True)
class Device:
    id: str
    name: str
    role: Role
    joined: datetime.datetime

    def is_welcome(self, now: datetime.datetime) -> bool:
        """A clock that was set back must not let a device stay for years."""
        return abs(now - self.joined) < WELCOME_FOR
