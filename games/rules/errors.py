"""Defines the errors with which the rules refuse something."""

from typing import Self


def gettext_noop(text: str) -> str:
    """Mark text for the translation catalog. The site translates it when it is shown."""
    return text


class RuleError(Exception):
    """Reports what the rules forbid, with a stable `code` and a reason that a player can read."""

    def __init__(self, code: str, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.code = code
        self.template = template
        self.values = values
        self.round: int | None = None
        self.table: int | None = None

    def at(self, *, round: int | None = None, table: int | None = None) -> Self:
        """Note where it happened, unless that is already known."""
        self.round = self.round or round
        self.table = self.table or table
        return self

    def __str__(self) -> str:
        places = {"round": self.round, "table": self.table}
        where = ", ".join(f"{name} {number}" for name, number in places.items() if number)
        return f"{where}: {self.args[0]}" if where else str(self.args[0])


class Malformed(RuleError):
    """Reports a value that could never be right, whatever the state of play."""

    def __init__(self, field: str, template: str, **values: object) -> None:
        super().__init__("invalid", template, field=field, **values)
        self.field = field
