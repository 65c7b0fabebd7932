"""An action raises these exceptions to refuse a request."""


class Refused(Exception):
    """The request cannot be met and changed nothing. Pages show `reason`; the API adds `code`."""

    def __init__(self, code: str, reason: str, *, field: str | None = None, status: int = 409):
        super().__init__(reason)
        self.code = code
        self.reason = reason
        self.field = field
        self.status = status


class TooMany(Refused):
    """A rate limit has been reached."""

    def __init__(self, reason: str, seconds: int) -> None:
        super().__init__("rate_limited", reason, status=429)
        self.seconds = seconds  # To wait.


class Invalid(Refused):
    """One field holds a value that cannot be right."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__("invalid", reason, field=field, status=400)
