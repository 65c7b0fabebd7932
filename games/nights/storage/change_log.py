"""Keeps a night's log of who changed what."""

from core.accounts.models import User
from games.nights.models import Night


def log_change(night: Night, by: User | None, text: str) -> None:
    night.changes.create(by=by, old_text=text)
