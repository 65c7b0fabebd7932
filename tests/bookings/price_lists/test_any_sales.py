"""Test any run of orders, takings, undos and card payments at a night with a price list."""

import os
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test

from bookings.causes.progress import received_so_far
from bookings.payments.checkout.sessions import check_out
from bookings.payments.lines import spent_lines
from bookings.payments.models import Payment, PaymentLine
from bookings.payments.seat_sync import amount_without_seat
from bookings.reservations import checkin, sales
from bookings.reservations.gifts import keep_as_gift_from
from bookings.reservations.models import HOLDING_STOCK, Purchase, Ticket
from bookings.reservations.party_changes import hand_over, resize_party
from bookings.reservations.takings import correct_method, give_back, undo_taking, use_spare_money
from core.refusal import Refused
from league.reports.ledger import ledger_of
from league.reports.treasurer import report_of
from tests.bookings.payments.test_any_payments import ANY, PRICE, SEATS, Evening, pick
from tests.bookings.price_lists.benefit import Benefit, now

FEW = st.integers(0, 3)


class BenefitEvening(Evening):
    """This adds a price list and the door to all that can happen to a night's card payments."""

    @initialize(hours_to_go=st.sampled_from([25, 300]), by_card=st.booleans())
    def open(self, hours_to_go, by_card):
        starts_at = self.cast.event().starts_at + timedelta(days=-7, hours=hours_to_go)
        self.benefit = Benefit(self.cast, self.shop.event(SEATS, PRICE, starts_at=starts_at))
        self.benefit.save(chances_by_card=by_card)
        self.event, self.host = self.benefit.event, self.cast.host.user
        self.purchases_seen = {}
        self.orders(2, 0, 2, 1, 700, "", False, "and returns")
        self.orders(1, 1, 1, 2, 0, "", True, "")

    @rule(
        people=st.integers(1, 3),
        kind=st.integers(0, 2),
        dinners=FEW,
        chances=FEW,
        gift=st.sampled_from([0, 700]),
        code=st.sampled_from(["", "HALF"]),
        by_staff=st.booleans(),
        pays=st.sampled_from(["", "only", "and returns"]),
    )
    def orders(self, people, kind, dinners, chances, gift, code, by_staff, pays):
        benefit, name = self.benefit, f"P{self.event.bookings.count()}"
        ticket = (benefit.early, benefit.regular, benefit.table)[kind]
        options = {"waitlist": True, "by_staff": by_staff, "code": code}
        with suppress(Refused):
            booking = benefit.books(name, people, ticket, dinners, chances, gift, **options)
            if booking.awaits_payment and check_out(booking, code=code) and pays:
                self.pays(0, pays == "and returns")

    @rule(who=ANY, amount=st.sampled_from([300, 2600, 9000]))
    def the_door_takes(self, who, amount):
        for booking in self.bookings(who, status__in=HOLDING_STOCK):
            with suppress(Refused):
                self.benefit.takes(booking, amount)

    @rule(who=ANY, dinners=FEW, chances=FEW, pays=st.booleans(), is_new=st.booleans())
    def the_door_sells(self, who, dinners, chances, pays, is_new):
        with suppress(Refused):
            if is_new:
                sales.add_supporter(self.event, "Zoe", id=uuid4())
            order = self.benefit.order(dinners=dinners, chances=chances)
            for booking in self.bookings(0 if is_new else who):
                sales.sell(booking, order, id=uuid4(), paid_by=pays and "cash", by=self.host)

    @rule(which=ANY, step=st.sampled_from(["undo", "undo", "fewer", "unsell"]))
    def a_step_is_taken_back(self, which, step):
        with suppress(Refused):
            for taking in pick(self.event.takings.all(), which) if step == "undo" else []:
                undo_taking(taking)
            for line in pick(Purchase.objects.order_by("created_at", "position"), which):
                if step == "fewer":
                    sales.reduce_purchase(line, line.quantity - 1)
                elif step == "unsell" and line.sale:
                    sales.undo_sale(line.booking, line.sale)

    @rule(
        who=ANY,
        hours=st.sampled_from([0, 2]),
        seats=FEW,
        dinners=FEW,
        gift=st.sampled_from([0, 900]),
    )
    def she_gives_things_up_and_adds_others(self, who, hours, seats, dinners, gift):
        self.time_passes(hours * 60, is_down=False)
        for booking in self.bookings(who, status="confirmed", payments__status="paid"):
            with suppress(Refused):
                resize_party(booking, 1, by=self.host)
                for line in booking.purchases.all():
                    sales.reduce_purchase(line, line.quantity - 1)
                resize_party(booking, 1 + seats, by_staff=True)
                sales.sell(booking, self.benefit.order(dinners=dinners, gift=gift), id=uuid4())

    @rule(which=ANY, method=st.sampled_from(["cash", "check", "other"]))
    def a_way_of_paying_is_corrected(self, which, method):
        for taking in pick(self.event.takings.all(), which):
            before = self._door_money_by_payer()
            correct_method(taking, method)
            assert self._door_money_by_payer() == before

    @rule(who=ANY, gift=st.sampled_from([0, 900]))
    def a_seat_is_paid_for_and_handed_on(self, who, gift):
        for booking in self.bookings(who, status="confirmed"):
            with suppress(Refused):
                if gift:
                    sales.sell(booking, self.benefit.order(gift=gift), id=uuid4())
                self.benefit.takes(booking, now(booking).owed + 100)
                before, name = self._door_money_by_payer(), f"S{self.event.takings.count()}"
                hand_over(now(booking).own_ticket, name, f"{name.lower()}@example.com")
                is_the_first = booking.former_bookers.count() == 1
                assert self._door_money_by_payer() == before or not is_the_first

    @rule(who=ANY, from_the_first_payer=st.booleans())
    def spare_money_is_kept_as_a_gift(self, who, from_the_first_payer):
        for booking in self.bookings(who, status="confirmed"):
            spare, options = booking.to_give_back, {"id": uuid4(), "by": self.host}
            with suppress(Refused):
                if from_the_first_payer and (giver := booking.former_bookers.first()):
                    keep_as_gift_from(giver, spare, **options)
                else:
                    sales.keep_as_gift(booking, spare, **options)

    def _door_money_by_payer(self):
        paid = Counter()
        for line in ledger_of(self.event).lines:
            paid[line.name] += line.amount * (line.kind == "door")
        return {name: amount for name, amount in paid.items() if amount}

    @invariant()
    def one_payment_has_one_method(self):
        held = Counter()
        for each in self.event.takings.all():
            held[each.first_id, each.method] += each.amount
        payments = [first for (first, _method), amount in held.items() if amount]
        assert len(payments) == len(set(payments))

    @rule(who=ANY, step=st.sampled_from(["gives back", "uses", "unpaid", "free", "drops"]))
    def the_door_tidies(self, who, step):
        for booking in self.bookings(who, status__in=HOLDING_STOCK):
            with suppress(Refused):
                {
                    "gives back": give_back,
                    "uses": use_spare_money,
                    "unpaid": lambda hers: checkin.mark_unpaid(hers.tickets.filter(position=0)),
                    "free": lambda hers: checkin.give_free(hers.tickets.live()),
                    "drops": lambda hers: resize_party(hers, 1, by=self.host),
                }[step](booking)

    @invariant()
    def no_limit_is_passed(self):
        held = {"booking__status__in": HOLDING_STOCK}
        dinners = Purchase.objects.filter(extra=self.benefit.dinner, **held)
        assert sum(each.quantity for each in dinners) <= self.benefit.dinner.limit
        assert self.benefit.early.tickets.filter(**held).count() <= self.benefit.early.limit

    @invariant()
    def each_cent_is_in_one_place(self):
        self.event.refresh_from_db()
        figures, ledger = checkin.door_figures(self.event), ledger_of(self.event)
        self._check_the_door(figures, ledger)
        self._check_the_report(figures.to_give_back, ledger)

    def _check_the_door(self, figures, ledger):
        to_give_back = 0
        for booking in self.event.bookings.prefetch_related("takings", "tickets", "purchases"):
            takings, taken = list(booking.takings.all()), Counter()
            for each in takings:
                taken.update(each.by_seat | each.by_purchase)
            for line in booking.lines:
                assert line.at_door == taken[str(line.pk)]
                assert line.by_card + line.door_money + line.due >= line.cost
            assert sum(each.at_door for each in booking.lines) <= sum(e.amount for e in takings)
            assert booking.to_give_back >= 0
            to_give_back += booking.to_give_back
        assert figures.to_give_back == to_give_back
        assert figures.takings == ledger.totals["door"]

    @invariant()
    def each_line_has_the_card_money_that_says_so(self):
        used = Counter()
        for line in PaymentLine.objects.all():
            assert line.refunded <= line.used <= line.payment.amount
            used[line.ticket_id or line.purchase_id] += line.used
        for payment in Payment.objects.filter(status="paid", lines_amount__gt=0):
            spare = Counter()
            for line in payment.lines.all():
                spare[line.kind] += line.amount - line.used * bool(line.ticket or line.purchase)
            assert min(spare.values()) >= 0
        for payment in Payment.objects.filter(status="paid", lines_amount=0):
            used.update({each.pk: payment.seat_price for each in payment.tickets.all()})
        for line in (*Ticket.objects.all(), *Purchase.objects.all()):
            assert line.by_card == used[line.pk]

    @invariant()
    def a_payment_has_one_line_for_each_thing(self):
        lines = PaymentLine.objects.exclude(ticket=None, purchase=None)
        things = list(lines.values_list("payment", "ticket", "purchase"))
        assert len(things) == len(set(things))

    @invariant()
    def a_purchase_keeps_its_price_and_never_grows(self):
        seen = self.purchases_seen
        for each in Purchase.objects.all():
            price, most = seen.get(each.pk, (each.price, each.quantity + each.ran_out))
            assert (each.price, each.quantity + each.ran_out <= most) == (price, True)
            seen[each.pk] = price, each.quantity + each.ran_out

    @invariant()
    def only_money_that_has_come_in_buys_chances(self):
        assert self.benefit.chances_in_the_draw() // 3 * 500 <= self.benefit.pot()

    def _check_the_report(self, at_the_door, ledger):
        report = report_of(self.event)
        assert report.raised == ledger.net
        assert report.came_in == sum(each.amount for each in report.by_method)
        on_cards = sum(
            spare
            for each in Payment.objects.filter(status="paid")
            if (spare := amount_without_seat(each)) > 0 or not each.booking.stands
        )
        failed = sum(each.owed for each in ledger.lines if each.kind == "refund")
        sources = {each.key: each.amount for each in report.by_source}
        assert sources.get("not_returned", 0) == at_the_door + on_cards + failed
        assert received_so_far(self.event) == report.came_in - at_the_door - failed

    def _every_payment_is_a_seat_or_a_refund(self):
        for session in self.account.paid_sessions():
            payment = Payment.objects.get(session_id=session["id"], status="paid")
            spent = sum(each.used for each in spent_lines(payment))
            earned = (payment.in_use if payment.booking.stands else spent) + payment.kept
            held = self.account.holds(session)
            assert held <= earned if payment.pk in self.goodwill else held == earned
            if payment.is_itemized:
                counted = payment.lines.all() if payment.booking.stands else spent_lines(payment)
                assert held == earned - sum(each.refunded for each in counted)
        self.shop.check_ledger(self.event)


def test_any_sales(cast, stripe, clock, online):
    examples = int(os.environ.get("EXAMPLES", "15"))
    options = settings(max_examples=examples, stateful_step_count=30)
    run_state_machine_as_test(lambda: BenefitEvening(cast, stripe, clock), settings=options)
