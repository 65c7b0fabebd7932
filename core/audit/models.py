"""This model stores the log."""

from collections.abc import Iterable

from django.db import models
from django.db.models import prefetch_related_objects
from django.utils import timezone

from core.accounts.models import TOKEN_NAME_LENGTH, User
from core.audit.wording import Names, load_names, sentence


class LogEntry(models.Model):
    """An entry says that one action was taken, by whom and when. It is never changed.

    It is in the log of each of its venue, night and league. Those belong to higher packages, and
    so are named here only by label.
    """

    code = models.CharField(max_length=60, blank=True)  # An `Action`'s.
    params = models.JSONField(default=dict)
    # Release 0.1.0 stored a finished sentence, and no code.
    old_text = models.TextField(blank=True, db_column="what")

    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    token = models.CharField(max_length=TOKEN_NAME_LENGTH, null=True)  # noqa: DJ001 (None in the pages)
    at = models.DateTimeField(default=timezone.now)

    venue = models.ForeignKey("venues.Venue", models.CASCADE, null=True, related_name="deeds")
    night = models.ForeignKey("nights.Night", models.CASCADE, null=True, related_name="changes")
    league = models.ForeignKey("leagues.League", models.CASCADE, null=True, related_name="changes")
    event = models.ForeignKey("events.Event", models.SET_NULL, null=True, related_name="+")
    booking = models.ForeignKey(
        "reservations.Booking", models.SET_NULL, null=True, related_name="+"
    )

    _names: Names | None = None

    class Meta:
        db_table = "audit_deed"

    @property
    def text(self) -> str:
        """Return what was done, in words. For many entries, call `ready_to_read` first."""
        if not self.code:
            return self.old_text
        names = load_names([self.params]) if self._names is None else self._names
        owner = self.venue or self.event or self.league
        assert owner
        return sentence(self.code, self.params, owner.venue, names)

    @text.setter
    def text(self, words: str) -> None:
        self.old_text = words


def ready_to_read(entries: Iterable[LogEntry]) -> list[LogEntry]:
    """Return the entries with all that their words need, loaded in a few queries."""
    entries = list(entries)
    prefetch_related_objects(entries, "by", "venue", "event__venue", "league__venue", "booking")
    names = load_names(each.params for each in entries)
    for each in entries:
        each._names = names
    return entries
