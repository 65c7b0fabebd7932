"""Back the embedded site up once a day, since it has no operator to do that, and keep a few."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from core.venues.models import Venue
from operations.backup.saving import back_up

KEPT = 7
BETWEEN_BACKUPS = timedelta(hours=24)


class Backup(NamedTuple):
    path: Path
    made_at: datetime
    size: int


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def stored_backups() -> list[Backup]:
    """Return the backups that the site has made of itself, the latest first."""
    files = {each: each.stat() for each in sorted(folder().glob("headtable-????-??-??.zip"))}
    return [
        Backup(path, datetime.fromtimestamp(file.st_mtime, UTC), file.st_size)
        for path, file in reversed(files.items())
    ]


def back_up_now() -> None:
    """Make today's backup, or replace it, and only then delete the oldest."""
    folder().mkdir(mode=0o700, exist_ok=True)
    for cut_short in folder().glob(".backup-*"):
        if cut_short.stat().st_mtime < (timezone.now() - BETWEEN_BACKUPS).timestamp():
            cut_short.unlink()
    back_up(folder() / f"headtable-{timezone.now():%Y-%m-%d}.zip", lambda _progress: None)
    for old in stored_backups()[KEPT:]:
        old.path.unlink(missing_ok=True)


def is_due() -> bool:
    """Return whether an embedded site has a venue of its own, and no backup from the last day."""
    if settings.DATABASE_URL or not Venue.objects.filter(is_sample=False).exists():
        return False
    since = timezone.now() - BETWEEN_BACKUPS
    return not any(each.made_at > since for each in stored_backups())
