"""Keeps a night's log of who changed what."""

from core.accounts.models import User
from games.nights.models import Change, Night


def log_change(night: Night, by: User | None, text: str) -> None:
    Change.objects.create(night=night, by=by, text=text)
