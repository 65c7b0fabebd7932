"""Test that the seats add up, whatever people do in whatever order."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bookings.events.plan import Plan
from bookings.events.planning import change_event
from bookings.reservations.booking import accept, book, cancel
from bookings.reservations.party_changes import resize_party
from bookings.reservations.tasks import pass_offers_on
from core.outbox.models import Job
from core.refusal import Refused
from tests.cast import party

SIZES = st.integers(1, 4)
ANYONE = st.integers(0, 50)
MAY_BECOME = {
    "waiting": {"offered", "cancelled"},
    "offered": {"confirmed", "cancelled", "expired", "waiting"},
    "confirmed": {"cancelled"},
    "cancelled": set(),
    "expired": set(),
}


def test_never_oversold_no_party_split_and_no_seat_free_that_someone_waits_for(cast, clock):
    seen = Counter()

    class Bookings(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint, self.numbers = transaction.savepoint(), count()
            self.sizes, self.before, self.gave_up = {}, {}, set()

        def teardown(self):
            transaction.savepoint_rollback(self.savepoint)

        def pick(self, number, *statuses):
            some = [each for each in self.sizes if not statuses or self.before[each] in statuses]
            return some[number % len(some)] if some else None

        @initialize(seats=st.integers(1, 8), parties=st.lists(SIZES, min_size=4, max_size=7))
        def start(self, seats, parties):
            self.event = cast.event(seats, starts_at=timezone.now() + timedelta(days=60))
            for size in parties:
                self.book(size, waitlist=True)

        @rule(size=SIZES, waitlist=st.booleans())
        def book(self, size, waitlist):
            with suppress(Refused):
                newcomer = party(f"P{next(self.numbers)}", size)
                self.sizes[book(self.event, newcomer, waitlist=waitlist)] = size

        @rule(number=ANYONE, size=SIZES)
        def resize(self, number, size):
            with suppress(Refused):
                self.sizes[resize_party(self.pick(number), size)] = size

        @rule(number=ANYONE)
        def cancel(self, number):
            self.gave_up.add(cancel(self.pick(number)))

        @rule(number=ANYONE, too_late=st.booleans())
        def accept(self, number, too_late):
            if booking := self.pick(number, "expired" if too_late else "offered"):
                assert accept(booking).is_confirmed != too_late

        @rule(hours=st.sampled_from([1, 25]))
        def time_passes(self, hours):
            """Let time pass. Only the jobs that are due run, as on a real site."""
            clock.shift(timedelta(hours=hours))
            due = Job.objects.filter(name="reservations.pass_offers_on", due_at__lte=timezone.now())
            for job in due:
                pass_offers_on(**job.arguments)
                job.delete()

        @rule(seats=st.integers(1, 12))
        def change_seats(self, seats):
            confirmed = sum(
                self.sizes[each] for each in self.sizes if self.before[each] == "confirmed"
            )
            try:
                self.event = change_event(self.event, replace(Plan.of(self.event), seats=seats))
            except Refused:
                assert seats < confirmed

        @invariant()
        def the_seats_add_up(self):
            bookings = list(self.event.bookings.prefetch_related("tickets"))
            left = self.event.seats - sum(
                each.seats for each in bookings if each.status in ("confirmed", "offered")
            )
            assert left >= 0
            assert {each: (each.seats, len(each.tickets.all())) for each in bookings} == {
                each: (size, size) for each, size in self.sizes.items()
            }
            kept = list(self.event.kept_seats.all())
            assert sum(each.seats for each in kept) <= left
            assert all(each.until > timezone.now() for each in kept)
            for each in (each for each in bookings if each.status == "waiting"):
                freed_before_her = sum(one.seats for one in kept if one.last_place < each.place)
                assert each.seats > left - freed_before_her
            for each in bookings:
                was = self.before.get(each, each.status)
                assert each.status == was or each.status in MAY_BECOME[was]
                assert each.status != "cancelled" or each in self.gave_up
                assert each.status != "offered" or each.expires_at > timezone.now()
                seen[was, each.status] += 1
            self.before = {each: each.status for each in bookings}

    run_state_machine_as_test(Bookings, settings=settings(max_examples=30, stateful_step_count=30))
    assert {(was, now) for was in MAY_BECOME for now in MAY_BECOME[was]} <= seen.keys()
