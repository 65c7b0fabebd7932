"""Tune Python's garbage collector, for speed and so that forked processes share memory."""

import gc

YOUNGEST_COLLECTED_AFTER = 20_000  # Objects. At Python's 700, a request is collected many times.


def collect_less_often() -> None:
    gc.set_threshold(YOUNGEST_COLLECTED_AFTER)


def prepare_to_fork() -> None:
    """Have the collector leave alone all that is loaded, since its writes would copy every page."""
    gc.collect()
    gc.freeze()
    collect_less_often()
