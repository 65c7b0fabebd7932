"""Store bookings, their tickets and takings, and the messages that staff send."""

from typing import Self
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.events.models import Event, Invitation
from bookings.events.movements import Movement
from core.accounts.models import User
from core.limits.networks import MARK_LENGTH
from core.players.models import NAME_LENGTH, Player
from core.ui.links import KEY_LENGTH, new_key
from core.venues.models import Venue

ANSWER_LENGTH = 300
NOTE_LENGTH = 200
SUBJECT_LENGTH = 120
MESSAGE_LENGTH = 5000


class Status(models.TextChoices):
    CONFIRMED = "confirmed", _("Confirmed")
    WAITING = "waiting", _("Waiting")
    OFFERED = "offered", _("Offered")
    HELD = "held", _("Held")  # Kept for someone who has yet to say yes, or to pay.
    CANCELLED = "cancelled", _("Cancelled")
    EXPIRED = "expired", _("Expired")


AWAITING_A_YES = (Status.OFFERED, Status.HELD)
SEATED = (Status.CONFIRMED, *AWAITING_A_YES)  # These take up seats.
ACTIVE = (*SEATED, Status.WAITING)


class Booking(models.Model):
    """A booking is one party, which is seated or waits as a whole.

    Its first ticket is the booker's.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="bookings")
    name = models.CharField(max_length=NAME_LENGTH)
    email = models.EmailField(blank=True)
    seats = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.CONFIRMED)
    answers = models.JSONField(default=dict)  # By the question's text, so that it can be reworded.
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)  # By staff, for staff.

    invitation = models.ForeignKey(Invitation, models.SET_NULL, null=True, related_name="bookings")
    imported = models.BooleanField(default=False)
    unasked = models.BooleanField(default=False)  # The venue put her down. She has not said yes.
    walked_in = models.BooleanField(default=False)  # Staff made it as they let her in.
    # Hashes of the id that the client gave its request, and of what that request asked for.
    request_id = models.CharField(max_length=64, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)
    form_id = models.CharField(max_length=64, blank=True)  # A hash of the booking form's nonce.

    # This marks the network that it was booked from. It is empty if staff booked it.
    network = models.CharField(max_length=MARK_LENGTH, blank=True)
    vouched_for = models.BooleanField(default=False)  # Staff have said that it is not made up.
    vouched_at = models.DateTimeField(null=True)  # The same for all that one step marked.

    # `added_seats.py` explains these three.
    added_seats = models.PositiveIntegerField(default=0)
    added_to = models.PositiveIntegerField(null=True)  # The event's seats, without any added.
    seats_taken_away = models.PositiveIntegerField(default=0)  # When it was last cancelled.

    place = models.IntegerField(null=True)  # On the waitlist, lowest first. None once confirmed.
    expires_at = models.DateTimeField(null=True)  # Of an offer, a hold or the extra seats.
    extra_seats = models.PositiveIntegerField(default=0)  # Held while she pays for more guests.
    mailed_at = models.DateTimeField(null=True)  # When its ticket was first queued for mail.
    resent_at = models.DateTimeField(null=True)
    reminded_of = models.DateTimeField(null=True)  # The start that her reminder named.
    created_at = models.DateTimeField(default=timezone.now)
    # A change to any of its tickets counts too, since the door asks what has changed by this.
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [models.Index(fields=["event", "status"]), models.Index(fields=["email"])]
        constraints = [
            models.CheckConstraint(condition=models.Q(seats__gt=0), name="party_has_seats"),
            models.CheckConstraint(
                condition=~models.Q(status__in=["waiting", "offered"], place=None),
                name="waiting_party_has_a_place",
            ),
            models.CheckConstraint(
                condition=models.Q(extra_seats=0)
                | models.Q(status="confirmed", expires_at__isnull=False),
                name="extra_seats_run_out",
            ),
            models.UniqueConstraint(
                fields=["event", "request_id"],
                condition=~models.Q(request_id=""),
                name="one_booking_per_request",
            ),
        ]

    def get_absolute_url(self) -> str:
        return self.own_ticket.get_absolute_url()

    @property
    def own_ticket(self) -> "Ticket":
        """Return the booker's ticket."""
        return next(iter(self.tickets.all()))

    @property
    def venue(self) -> Venue:
        return self.event.venue

    @property
    def is_confirmed(self) -> bool:
        """Return whether it is confirmed."""
        return self.status == Status.CONFIRMED

    @property
    def is_active(self) -> bool:
        """Return whether it has seats or is waiting for them."""
        return self.status in ACTIVE

    @property
    def awaits_a_yes(self) -> bool:
        return self.status in AWAITING_A_YES

    @property
    def must_answer_by_a_deadline(self) -> bool:
        """Return whether it awaits a yes, and will expire without one."""
        return self.awaits_a_yes and self.expires_at is not None

    @property
    def is_free_of_charge(self) -> bool:
        """Return whether it is confirmed, and staff made the booker's seat free."""
        return self.is_confirmed and self.own_ticket.paid_by == PaidBy.GIFT

    @property
    def awaits_payment(self) -> bool:
        return self.status == Status.HELD and not self.unasked

    @property
    def owed(self) -> int:
        """Return the price of its unpaid seats, in minor units."""
        return self.event.price * sum(ticket.paid is None for ticket in self.tickets.all())

    @property
    def can_come_in(self) -> bool:
        """Return whether it is confirmed, for a night that is on."""
        return self.is_confirmed and not self.event.is_cancelled

    @property
    def is_removable(self) -> bool:
        """Return whether it is a walk-in's alone, which the door may remove."""
        return self.walked_in and self.seats == 1 and not self.has_card_money

    @property
    def has_card_money(self) -> bool:
        return any(ticket.has_card_money for ticket in self.tickets.all())

    @property
    def to_give_back(self) -> int:
        """Return how much of what staff took from this party pays for no seat."""
        held = sum(each.amount for each in self.takings.all())
        if not (held and self.can_come_in):
            return held
        at_the_door = (each for each in self.tickets.all() if each.paid_by == PaidBy.DOOR)
        return held - sum(each.paid or 0 for each in at_the_door)

    @property
    def was_never_paid(self) -> bool:
        """Return whether it was held for a payment that never came.

        An offer that runs out keeps its place in line, and such a hold never had one.
        """
        return self.status == Status.EXPIRED and self.place is None and not self.unasked

    @property
    def can_be_changed(self) -> bool:
        """Return whether the booker may open the page that changes or cancels it."""
        return self.is_active and self.event.is_ahead and not self.awaits_payment

    @property
    def guest_names(self) -> list[str]:
        return [ticket.player.name for ticket in self.tickets.all() if ticket.position]

    @property
    def status_label(self) -> str:
        """Return its status as staff read it."""
        return gettext("Never paid") if self.was_never_paid else self.get_status_display()

    @property
    def how_it_ended(self) -> str:
        """Return the heading for the ticket of a booking that is cancelled or expired."""
        if self.was_never_paid:
            return gettext("This booking was not completed")
        if self.status == Status.EXPIRED:
            return gettext("This offer has run out")
        if self.unasked:
            return gettext("You’re not coming this time")
        return gettext("This booking was cancelled")


class PaidBy(models.TextChoices):
    DOOR = "door"
    CARD = "card"  # Or by a promo code that left nothing to pay.
    GIFT = "gift"  # Staff made it free.


class TicketQuerySet(models.QuerySet["Ticket"]):
    def live(self) -> "TicketQuerySet":
        """Return the tickets of confirmed bookings."""
        return self.filter(booking__status=Status.CONFIRMED)

    def active(self) -> "TicketQuerySet":
        """Return the tickets of bookings that are neither cancelled nor expired."""
        return self.filter(booking__status__in=ACTIVE)

    def with_related(self) -> "TicketQuerySet":
        """Return the tickets with their players, bookings, events and venues loaded."""
        return self.select_related("player", "booking__event__venue")


class Ticket(models.Model):
    """A ticket is one person's seat.

    Its key is her link, which shows her ticket, then her table, then her results.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    booking = models.ForeignKey(Booking, models.CASCADE, related_name="tickets")
    position = models.PositiveIntegerField()  # 0 for the booker, then her guests.
    player = models.ForeignKey(Player, models.RESTRICT, related_name="tickets")
    unnamed = models.BooleanField(default=False)  # Her player is only "Guest of Ana".
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    # The link of someone who handed this seat on.
    former_key = models.CharField(max_length=KEY_LENGTH, blank=True, db_index=True)
    checked_in_at = models.DateTimeField(null=True)
    # The price when she paid, in minor units. For money at the door, it follows the takings.
    paid = models.PositiveIntegerField(null=True)
    paid_by = models.CharField(max_length=4, choices=PaidBy, default=PaidBy.DOOR)

    objects = TicketQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["booking", "position"], name="one_ticket_per_place")
        ]

    def get_absolute_url(self) -> str:
        return reverse("ticket", args=[self.key])

    @property
    def event(self) -> Event:
        return self.booking.event

    @property
    def venue(self) -> Venue:
        return self.booking.venue

    @property
    def is_valid(self) -> bool:
        """Return whether it is for a confirmed seat at a night that is on."""
        return self.booking.is_confirmed and not self.event.is_cancelled

    @property
    def has_card_money(self) -> bool:
        """Return whether a card paid for it, so that giving it up may cause a refund."""
        return self.paid_by == PaidBy.CARD and bool(self.paid)

    @property
    def needs_a_name(self) -> bool:
        """Return whether it is an unnamed guest's, and she can still put her name on it."""
        return self.unnamed and self.event.is_ahead and self.booking.is_active

    @property
    def status_label(self) -> str:
        """Return the word on the ticket's badge."""
        if self.event.is_cancelled:
            return gettext("Cancelled")
        if not self.booking.is_confirmed:
            return self.booking.get_status_display()
        return gettext("Checked in") if self.checked_in_at else gettext("Booked")

    @property
    def paid_label(self) -> str:
        """Return the word that the door shows for a seat with nothing left to pay."""
        return gettext("Free") if self.paid_by == PaidBy.GIFT else gettext("Paid")

    @property
    def rebooking_url(self) -> str:
        """Return the page where its holder can book again, or "" if she cannot."""
        if not self.event.takes_bookings:
            return ""
        if not self.event.needs_invitation:
            return self.event.get_absolute_url()
        invitation = self.booking.invitation
        return invitation.get_absolute_url() if invitation and not self.position else ""


class Taking(Movement):
    """A taking is one sum that staff took from a party or gave back to it, or an undo of either.

    It belongs to the party, so it outlasts any seat that it paid for.
    """

    class Kind(models.TextChoices):
        TAKEN = "taken"
        GIVEN_BACK = "given_back"
        UNDONE = "undone"  # It has `undoes` only if it undoes the whole of that taking.

    booking = models.ForeignKey(Booking, models.CASCADE, related_name="takings")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TAKEN)
    # The part of the amount that is for each seat, by its ticket's id. Any rest is for no seat.
    by_seat = models.JSONField(default=dict)

    def reversal(self, by: User | None) -> Self:
        undo = super().reversal(by)
        undo.kind = self.Kind.UNDONE
        undo.by_seat = {seat: -amount for seat, amount in self.by_seat.items()}
        return undo


class KeptSeats(models.Model):
    """These are freed seats that fit nobody in line, and that are off sale in case more follow."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="kept_seats")
    seats = models.PositiveIntegerField()
    last_place = models.IntegerField()  # They are for those who were in line, up to this place.
    until = models.DateTimeField()


class Audience(models.TextChoices):
    BOOKED = "booked", _("Everyone with a seat")
    BOOKED_AND_WAITING = "waiting", _("Everyone with a seat or on the waitlist")
    PAST_PLAYERS = "past", _("People who came before, and have not booked this night")


class Message(models.Model):
    """A message is what staff wrote to people about an event.

    Its id comes from the form, so it is sent once.
    """

    id = models.UUIDField(primary_key=True)
    event = models.ForeignKey(Event, models.CASCADE, related_name="messages")
    audience = models.CharField(max_length=10, choices=Audience)
    subject = models.CharField(max_length=SUBJECT_LENGTH)
    body = models.TextField()  # Markdown.
    recipients = models.PositiveIntegerField()
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
