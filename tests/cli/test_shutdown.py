import signal
from threading import Event

import pytest

from tourney.cli.shutdown import stopping_with_the_system


def test_a_signal_asks_to_stop_and_interrupts_only_after_the_work():
    stop, seen = Event(), []

    def work():
        with stopping_with_the_system(stop):
            signal.raise_signal(signal.SIGTERM)
            seen.append(stop.is_set())

    with pytest.raises(KeyboardInterrupt):
        work()
    assert seen == [True]
