"""Test what must hold for any two lists, imported one after the other."""

import csv
import io
from collections import Counter

from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from bookings.events.capacity import occupancy_of
from bookings.reservations.booking import book, cancel
from bookings.reservations.models import Booking, Ticket
from bookings.reservations.party import Party
from bookings.reservations.party_changes import hand_over
from core.audit.models import LogEntry
from tests.bookings.rosters.scenes import send

HEADINGS = ["Order #", "Name", "Email", "Qty", "Guest names", "Paid", "Table"]
ROWS = st.tuples(
    st.sampled_from(["", "1", "2", "3"]),
    st.sampled_from(["Kathy Holt", "Katherine Holt", "Søren Berg", "Soren Berg", "Bo", "Ivy"]),
    st.sampled_from(["", "a@example.com", "b@example.com"]),
    st.integers(1, 3),
    st.lists(st.sampled_from(["Ivy", "Ivy Lee", "Joy", "Kim"]), max_size=2, unique=True).map(
        ", ".join
    ),
    st.sampled_from(["", "10", "15"]),
    st.sampled_from(["", "1", "2"]),
)
LISTS = st.lists(ROWS, min_size=1, max_size=4)


def file_of(rows):
    text = io.StringIO()
    csv.writer(text).writerows([HEADINGS, *rows])
    return text.getvalue()


def parties(event):
    """Return each confirmed party as it is stored, without its ids."""
    return Counter(
        (
            (
                each.name,
                each.email,
                each.seats,
                each.own_ticket.player.name,
                each.own_ticket.player.email,
            ),
            tuple(
                sorted((e.player.name, e.unnamed, e.paid_by, e.table) for e in each.tickets.all())
            ),
            sum(ticket.paid_elsewhere or 0 for ticket in each.tickets.all()),
        )
        for each in event.bookings.filter(status="confirmed").prefetch_related("tickets__player")
    )


def stored():
    return [list(each.objects.order_by("pk").values()) for each in (Booking, Ticket, LogEntry)]


def for_any(*strategies):
    """Run a check for many examples, undoing what each one stored."""

    def run(check):
        @settings(max_examples=40)
        @given(st.tuples(*strategies))
        def one(example):
            with transaction.atomic():
                check(*example)
                transaction.set_rollback(True)

        one()

    return run


def test_a_list_after_another_leaves_what_it_would_alone(cast):
    send(cast, cast.event(), "")  # The host's token must outlive each example.

    @for_any(LISTS, LISTS, st.booleans())
    def _(first, second, repeats):
        event = cast.event(4, entry="door", price=500)
        with transaction.atomic():
            send(cast, event, file_of(second), repeats=repeats)
            alone, seats = parties(event), type(event).objects.get(pk=event.pk).seats
            transaction.set_rollback(True)
        send(cast, event, file_of(first), repeats=repeats)
        send(cast, event, file_of(second), cancel_unlisted=True)
        event.refresh_from_db()
        assert (parties(event), event.seats) == (alone, seats)
        assert (
            occupancy_of(event).taken == Ticket.objects.live().filter(booking__event=event).count()
        )


def test_the_same_list_twice_changes_nothing_whatever_happened_here(cast):
    send(cast, cast.event(), "")

    @for_any(LISTS, LISTS, st.sampled_from(["", "book", "cancel", "hand over"]), st.booleans())
    def _(first, second, step, cancelling):
        event = cast.event(4)
        if step == "book":
            book(event, Party(*second[0][1:3], ("Zed",)))
        send(cast, event, file_of(first))
        if step == "cancel":
            cancel(event.bookings.earliest("created_at"))
        if step == "hand over":
            hand_over(event.bookings.earliest("created_at").own_ticket, "Zed", "")
        send(cast, event, file_of(second), cancel_unlisted=cancelling)
        before = stored()
        again = send(cast, event, file_of(second), cancel_unlisted=cancelling)
        assert {each["change"] for each in again["changes"]} <= {"left"}
        assert stored() == before


def test_without_the_choice_only_a_row_that_left_a_listed_order_is_canceled(cast):
    send(cast, cast.event(), "")

    @for_any(LISTS, LISTS)
    def _(first, second):
        event = cast.event(4)
        read = send(cast, event, file_of(first))["parties"]
        ids = event.bookings.order_by("created_at").values_list("pk", flat=True)
        order_of = {pk: first[party["row"] - 2][0] for pk, party in zip(ids, read, strict=True)}
        listed = send(cast, event, file_of(second))["parties"]
        orders = {second[party["row"] - 2][0] for party in listed} - {""}
        assert {order_of[each.pk] for each in event.bookings.filter(status="cancelled")} <= orders
        assert {party["match"] for party in send(cast, event, file_of(second))["parties"]} == {
            "booked"
        }
