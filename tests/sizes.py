"""The two sizes of the tests: small by default, and full with TOURNEY_TEST_SIZE=full.

Both run the same tests. The full size has more seeds and examples, and takes no short cuts.
"""

import os

_SIZE = os.environ.get("TOURNEY_TEST_SIZE", "small")


def sized(small, full):
    """Return the value for the size of this run."""
    return {"small": small, "full": full}[_SIZE]


def every(step, cases):
    """Return each `step`th of these cases, or all of them at full size."""
    return list(cases)[:: sized(step, 1)]
