"""Store bookings and their tickets."""

from collections.abc import Sequence
from typing import TYPE_CHECKING
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.events.models import Event, Invitation
from bookings.products.models import TicketKind
from core.limits.networks import MARK_LENGTH
from core.players.models import NAME_LENGTH, Player
from core.ui.links import KEY_LENGTH, new_key
from core.venues.models import Venue

if TYPE_CHECKING:
    from bookings.reservations.models.money import Purchase

ANSWER_LENGTH = 300
NOTE_LENGTH = 200
TABLE_LENGTH = 40


class Status(models.TextChoices):
    CONFIRMED = "confirmed", _("Confirmed")
    WAITING = "waiting", _("Waiting")
    OFFERED = "offered", _("Offered")
    HELD = "held", _("Held")  # Kept for someone who has yet to say yes, or to pay.
    CANCELLED = "cancelled", _("Canceled")
    EXPIRED = "expired", _("Expired")
    # A supporter gives or buys, and does not play. Her one ticket is only her link.
    SUPPORTER = "supporter", _("No seat")


AWAITING_A_YES = (Status.OFFERED, Status.HELD)
SEATED = (Status.CONFIRMED, *AWAITING_A_YES)  # These take up seats.
ACTIVE = (*SEATED, Status.WAITING)
STANDING = (Status.CONFIRMED, Status.SUPPORTER)  # Staff take their money, and they are in raffles.
HOLDING_STOCK = (*SEATED, Status.SUPPORTER)  # What these have ordered counts against its limit.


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
    calendar_steps = models.PositiveIntegerField(default=0)  # See `emails/calendars.py`.
    resent_at = models.DateTimeField(null=True)
    reminded_of = models.DateTimeField(null=True)  # The start that her reminder named.
    created_at = models.DateTimeField(default=timezone.now)
    # A change to any of its tickets counts too, since the door asks what has changed by this.
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [models.Index(fields=["event", "status"]), models.Index(fields=["email"])]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(seats__gt=0) & ~models.Q(status="supporter")
                | models.Q(seats=0, status="supporter"),
                name="party_has_seats",
            ),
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
    def gets_no_mail(self) -> bool:
        """Return whether it was imported and never sent its ticket, so she expects no mail."""
        return self.imported and not self.mailed_at

    @property
    def awaits_payment(self) -> bool:
        return self.status == Status.HELD and not self.unasked

    @property
    def owed(self) -> int:
        """Return what it has yet to pay for its seats and purchases, in minor units."""
        return sum(each.due for each in self.lines)

    @property
    def total(self) -> int:
        """Return what its seats and purchases cost, in minor units."""
        return sum(each.cost for each in self.lines)

    @property
    def lines(self) -> "list[Ticket | Purchase]":
        """Return its seats and then its purchases, in the order in which money covers them."""
        purchases = self.purchases.all() if self.event.has_price_list else []
        return [*self.tickets.all(), *purchases]

    @property
    def spent_lines(self) -> "list[Purchase]":
        """Return its raffle tickets that have been in a draw, unless the night is canceled."""
        if not self.event.has_price_list or self.event.is_cancelled:
            return []
        return [each for each in self.purchases.all() if each.drawn_at]

    @property
    def standing_lines(self) -> "Sequence[Ticket | Purchase]":
        """Return the lines that its money pays for. Once it has ended, only spent ones are."""
        return self.lines if self.stands else self.spent_lines

    @property
    def is_supporter(self) -> bool:
        return self.status == Status.SUPPORTER

    @property
    def has_open_bill(self) -> bool:
        """Return whether it is active or a supporter's, so that its bill still counts."""
        return self.is_active or self.is_supporter

    @property
    def stands(self) -> bool:
        """Return whether it is confirmed or a supporter's, for a night that is on."""
        return self.status in STANDING and not self.event.is_cancelled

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
        return any(each.by_card for each in self.lines)

    @property
    def to_give_back(self) -> int:
        """Return how much of what staff took from this party pays for nothing."""
        held = sum(each.amount for each in self.takings.all())
        return held and held - sum(each.door_money for each in self.standing_lines)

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
        return gettext("This booking was canceled")


class PaidBy(models.TextChoices):
    DOOR = "door"
    CARD = "card"  # Or by a promo code that left nothing to pay.
    GIFT = "gift"  # Staff made it free.
    ELSEWHERE = "elsewhere"  # An imported list said so. None of that money is here.


SETTLED_WITHOUT_MONEY = (PaidBy.GIFT, PaidBy.ELSEWHERE)


class TicketQuerySet(models.QuerySet["Ticket"]):
    def live(self) -> "TicketQuerySet":
        """Return the tickets of confirmed bookings."""
        return self.filter(booking__status=Status.CONFIRMED)

    def active(self) -> "TicketQuerySet":
        """Return the tickets of bookings that are neither cancelled nor expired."""
        return self.filter(booking__status__in=ACTIVE)

    def at_the_checkout(self) -> "TicketQuerySet":
        """Return the tickets that are held while their booker pays by card."""
        return self.filter(booking__status=Status.HELD, booking__unasked=False)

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
    is_shown = models.BooleanField(default=False)  # She agreed to be named on the event's page.
    checked_in_at = models.DateTimeField(null=True)
    # The price when she paid, in minor units. For money at the door, it follows the takings.
    paid = models.PositiveIntegerField(null=True)
    paid_by = models.CharField(max_length=9, choices=PaidBy, default=PaidBy.DOOR)
    part_paid = models.PositiveIntegerField(default=0)  # Takings for it that are not in `paid`.
    paid_elsewhere = models.PositiveIntegerField(null=True)  # How much, if its list said.
    table = models.CharField(max_length=TABLE_LENGTH, blank=True)  # As its list gave it.

    kind = models.ForeignKey(TicketKind, models.RESTRICT, null=True, related_name="tickets")
    # What the seat was sold at, after any discount. With None, it follows the event's one price.
    price = models.PositiveIntegerField(null=True)
    discount = models.PositiveIntegerField(default=0)  # What a promo code took off that price.
    answers = models.JSONField(default=dict)  # To the questions that are asked of each guest.

    objects = TicketQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["booking", "position"], name="one_ticket_per_place")
        ]

    def get_absolute_url(self) -> str:
        return reverse("ticket", args=[self.key])

    def reprice(self, kind: TicketKind | None, price: int) -> None:
        """Save the seat as another kind, at this price less any discount that it had."""
        self.kind, self.discount = kind, min(self.discount, price)
        self.price = price - self.discount
        self.save(update_fields=["kind", "price", "discount"])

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
    def cost(self) -> int:
        """Return what this seat costs. `checkin.py` has the same sums in SQL."""
        if self.paid is not None and (self.price is None or self.paid_by in SETTLED_WITHOUT_MONEY):
            return self.paid
        return self.event.price if self.price is None else self.price

    @property
    def due(self) -> int:
        return max(self.cost - (self.paid or 0) - self.part_paid, 0)

    @property
    def by_card(self) -> int:
        return (self.paid or 0) if self.paid_by == PaidBy.CARD else 0

    @property
    def at_door(self) -> int:
        """Return what staff have taken for it."""
        return (self.paid or 0) - self.by_card + self.part_paid

    @property
    def door_money(self) -> int:
        """Return how much of what staff took for it is needed to pay for it."""
        needed = min(self.part_paid, max(self.cost - (self.paid or 0), 0))
        return self.at_door - self.part_paid + needed

    @property
    def has_card_money(self) -> bool:
        """Return whether a card paid for it, so that giving it up may cause a refund."""
        return bool(self.by_card)

    @property
    def needs_a_name(self) -> bool:
        """Return whether it is an unnamed guest's, and she can still put her name on it."""
        return self.unnamed and self.event.is_ahead and self.booking.is_active

    @property
    def can_be_shown(self) -> bool:
        """Return whether its holder may have herself named on the event's page."""
        is_public = self.event.is_ahead and not self.event.needs_invitation
        return is_public and self.is_valid and not self.unnamed

    @property
    def status_label(self) -> str:
        """Return the word on the ticket's badge."""
        if self.event.is_cancelled:
            return gettext("Canceled")
        if self.booking.status == Status.OFFERED and not self.event.is_ahead:
            return str(Status.EXPIRED.label)
        if not self.booking.is_confirmed:
            return self.booking.get_status_display()
        return gettext("Checked in") if self.checked_in_at else gettext("Booked")

    @property
    def paid_label(self) -> str:
        """Return the word that the door shows for a seat with nothing left to pay."""
        return gettext("Free") if self.paid_by == PaidBy.GIFT else gettext("Paid")

    @property
    def is_paid_at_the_door(self) -> bool:
        """Return whether staff have marked any of it as paid."""
        return bool(self.part_paid) or (self.paid is not None and self.paid_by == PaidBy.DOOR)

    @property
    def is_paid_elsewhere(self) -> bool:
        return self.paid_by == PaidBy.ELSEWHERE

    @property
    def table_label(self) -> str:
        """Return the table that its list gave it, as people say it, or ""."""
        is_a_number = self.table.isdecimal()
        return gettext("Table %(table)s") % {"table": self.table} if is_a_number else self.table

    @property
    def rebooking_url(self) -> str:
        """Return the page where its holder can book again, or "" if she cannot."""
        if not self.event.takes_bookings:
            return ""
        if not self.event.needs_invitation:
            return self.event.get_absolute_url()
        invitation = self.booking.invitation
        return invitation.get_absolute_url() if invitation and not self.position else ""


class KeptSeats(models.Model):
    """These are freed seats that fit nobody in line, and that are off sale in case more follow."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="kept_seats")
    seats = models.PositiveIntegerField()
    last_place = models.IntegerField()  # They are for those who were in line, up to this place.
    until = models.DateTimeField()
