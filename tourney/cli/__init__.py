"""The command line. It parses, calls the desk and prints; docs/commands.md is its contract."""

import gc

GC_THRESHOLD = 50_000  # at the usual 700, loading sets off sweep after sweep


def main() -> int:
    gc.set_threshold(GC_THRESHOLD)
    from tourney.cli.run import run

    try:
        return run()
    finally:
        gc.freeze()  # the process is about to end, so there is nothing to tidy
