"""The codes that let a device join, and the rate limit on guessing them."""

import re
import secrets
import threading

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from tourney.domain.devices import Role
from tourney.language import _
from tourney.refusal import Refusal

_DIGITS = 8
# A device can take another address, so there is a limit for all together too.
_PER_ADDRESS, _OVERALL = RateLimitItemPerMinute(5), RateLimitItemPerMinute(30)


class Door:
    """The current code for each role, and the count of wrong tries."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.renew()

    def renew(self) -> None:
        """Replace the codes, and forget the wrong tries."""
        self.codes = {role: _new_code() for role in (Role.CLERK, Role.SCREEN)}
        self._wrong_tries = MovingWindowRateLimiter(MemoryStorage())

    def role_for(self, typed: str, address: str) -> Role:
        """Return the role that the typed code gives. Refuse a wrong code.

        After too many wrong tries the right code is refused too, or guessing could simply go on.
        """
        digits, limits = re.sub(r"[^0-9]", "", typed), ((_PER_ADDRESS, address), (_OVERALL, "all"))
        with self._lock:
            if not all(self._wrong_tries.test(*limit) for limit in limits):
                raise Refusal(_("Too many wrong codes. Wait a minute, and try again."))
            for role, code in self.codes.items():
                if secrets.compare_digest(digits, code.replace(" ", "")):
                    return role
            for limit in limits:
                self._wrong_tries.hit(*limit)
        raise Refusal(_("That is not the code. It is on the secretary's screen."))


def _new_code() -> str:
    digits = f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"
    return f"{digits[:4]} {digits[4:]}"
