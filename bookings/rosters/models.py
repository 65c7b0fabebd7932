"""Store an uploaded list while it is previewed, and what is remembered of it afterward."""

from datetime import timedelta
from uuid import uuid4

from django.db import models

from bookings.events.models import Event
from bookings.reservations.models import Booking

KEPT_FOR = timedelta(days=1)
MARK_LENGTH = 24


class Upload(models.Model):
    """An upload is a list that is being previewed.

    Exports hold more than names, so it is not kept for long.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="uploads")
    content = models.BinaryField()


class Origin(models.Model):
    """An origin is what the last list said about one party, and which seats that stands for.

    The next list is compared with it, so that only what has changed in the list is applied. It
    holds marks, which are hashes, in place of names and addresses. So it can recognize someone who
    has erased herself, and does not say who she is.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="origins")
    booking = models.ForeignKey(Booking, models.CASCADE, related_name="+")
    ticket = models.UUIDField()  # Her own seat, which may be gone.
    former_key = models.CharField(max_length=MARK_LENGTH)  # It differs once she hands her seat on.
    order = models.CharField(max_length=MARK_LENGTH)
    name = models.CharField(max_length=MARK_LENGTH)
    plain_name = models.CharField(max_length=MARK_LENGTH)  # Without accents.
    email = models.CharField(max_length=MARK_LENGTH)
    # For each guest: her name's mark, her ticket's id, and whether an import made that seat.
    guests = models.JSONField(default=list)
    details = models.JSONField(default=dict)  # The marks of the payment and of each answer.
    is_closed = models.BooleanField(default=False)  # An import canceled it, or booked her anew.


class ImportChoices(models.Model):
    """These are the choices that staff made about a list, for the next list that is like it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="import_choices")
    sheet = models.CharField(max_length=MARK_LENGTH)  # The mark of its name.
    headings = models.JSONField()  # The mark of each heading, or of each cell of the first row.
    has_headings = models.BooleanField()
    columns = models.JSONField()  # Each chosen kind, by the column's place in `headings`.
    taken = models.JSONField()  # The marks of rows that were taken, and of items that are seats.
    cells = (
        models.JSONField()
    )  # For each cell that was typed again: its row's mark, column and text.
    repeats_are_seats = models.BooleanField(null=True)
    everyone_has_paid = models.BooleanField(null=True)
    mail = models.BooleanField()
