"""A job raises these to tell the outbox what to do next."""

from datetime import datetime


class JobFailed(Exception):
    """The job is to be tried again. The message is in words that staff can read."""


class Hopeless(JobFailed):
    """The job would fail in the same way again, so it is given up until staff retry it."""


class NotYet(Exception):
    """The job must wait until a time. This does not count as a try."""

    def __init__(self, until: datetime) -> None:
        self.until = until
