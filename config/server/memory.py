"""Letting forked processes share their parent's memory."""

import gc

YOUNGEST_COLLECTED_AFTER = 20_000  # Objects. At Python's 700, a request is collected many times.


def prepare_to_fork() -> None:
    """The collector writes to each object that it looks at, which would copy every page."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNGEST_COLLECTED_AFTER)
