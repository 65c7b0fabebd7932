"""Test any run of draws and undos, among all that can happen to a benefit's money."""

import os
from collections import Counter
from contextlib import suppress
from uuid import uuid4

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test

from bookings.reservations.booking import cancel
from bookings.reservations.models import Purchase
from bookings.reservations.sales import add_supporter, give_chances
from core.refusal import Refused
from games.draws import drawing
from games.draws.editing import add_raffle
from games.draws.lookups import pot_of
from games.draws.models import Draw
from games.draws.pasting import Gift
from games.draws.placing import place_chances
from league.reports.ledger import ledger_of
from tests.bookings.payments.test_any_payments import ANY, pick
from tests.bookings.price_lists.test_any_sales import FEW, BenefitEvening
from tests.games.draws.gala import picking


class DrawEvening(BenefitEvening):
    @initialize(
        hours_to_go=st.sampled_from([25, 300]), by_card=st.booleans(), is_drawn=st.booleans()
    )
    def open(self, hours_to_go, by_card, is_drawn):
        super().open(hours_to_go, by_card)
        self.split, self.made = self.benefit.raffle, []
        self.baskets = add_raffle(self.event, "Baskets", None, [Gift("Spa"), Gift("Tea")])
        for name in ("Yan", "Zoe"):
            supporter = add_supporter(self.event, name, id=uuid4())
            give_chances(supporter, self.baskets, 2, id=uuid4())
            self.the_door_sells(0, 0, 1, True, False)
        if is_drawn:
            self.the_split_is_drawn(0)

    @rule(number=ANY)
    def the_split_is_drawn(self, number):
        pot, chances = self.benefit.pot(), self.split.purchases.standing()
        count = sum(each.paid_chances for each in chances)
        pot -= sum((each.cost - each.due) % each.price for each in chances if each.price)
        with suppress(Refused), picking(number):
            draw = self._twice(lambda id: drawing.draw(self.event, self.split, id=id))
            assert (draw.pot, draw.amount) == (pot, pot // 2)
            assert sum(each.chances for each in draw.entries.all()) == count

    @rule(number=ANY, who=ANY, basket=ANY, count=FEW)
    def a_basket_is_chosen_and_one_is_drawn(self, number, who, basket, count):
        with suppress(Refused):
            for booking in self.bookings(who, status="supporter"):
                (prize,) = pick(self.baskets.prizes.all(), basket)
                place_chances(booking, self.baskets, {prize.pk: count})
        with suppress(Refused), picking(number):
            self._twice(lambda id: drawing.draw(self.event, self.baskets, id=id))

    @rule(number=ANY, is_undone=st.booleans(), amount=st.sampled_from([300, 9000]))
    def money_comes_after_the_draw(self, number, is_undone, amount):
        self.the_split_is_drawn(number)
        self.the_door_takes(number, amount)
        if is_undone:
            self.one_is_undone(0)

    @rule(number=ANY)
    def a_buyer_cancels_after_the_draw(self, number):
        self.the_split_is_drawn(number)
        pot = pot_of(self.split)
        for booking in self.bookings(number, status="confirmed"):
            was_in_the_pot = booking.purchases.filter(raffle=self.split, drawn_at=None).count() == 0
            cancel(booking)
            assert pot_of(self.split) == pot or not was_in_the_pot

    @rule(which=ANY, number=ANY)
    def one_is_drawn_again(self, which, number):
        for old in pick(self.made, which):
            with suppress(Refused), picking(number):
                new = self._twice(lambda id, old=old: drawing.draw_again(old, id=id))
                assert (new.player != old.player, new.amount) == (True, old.amount)

    @rule(which=ANY)
    def one_is_undone(self, which):
        for draw in pick(self.made, which):
            with suppress(Refused):
                drawing.undo_draw(draw)

    def _twice(self, step):
        self.made.append(step(id := uuid4()))
        assert step(id) == self.made[-1]
        assert self.made[-1].entries.filter(player=self.made[-1].player).exists()
        return self.made[-1]

    @invariant()
    def each_prize_has_one_winner_and_the_ledger_one_payout(self):
        assert list(Draw.objects.all()) == self.made
        standing = list(Draw.objects.standing())
        assert max(Counter(each.target_id for each in standing).values(), default=1) == 1
        owed = sum(each.amount or 0 for each in standing)
        assert ledger_of(self.event).totals.get("raffle", 0) == -owed
        for raffle in self.event.raffles.all():
            won = sum(each.raffle_id == raffle.pk for each in standing)
            assert raffle.is_closed == (won == (1 if raffle.split else 2))

    @invariant()
    def only_money_that_has_come_in_buys_chances(self):
        chances = sum(each.paid_chances for each in self.split.purchases.standing())
        assert chances // 3 * 500 <= self.benefit.pot()

    @invariant()
    def only_a_raffle_with_a_winner_has_spent_tickets(self):
        spent = Purchase.objects.exclude(drawn_at=None).values_list("raffle", flat=True)
        assert set(spent) <= {each.raffle_id for each in Draw.objects.standing()}

    @invariant()
    def no_chance_wins_twice(self):
        wins = Counter(each.ticket.booking_id for each in self.baskets.draws.standing())
        for booking, count in wins.items():
            given = Purchase.objects.filter(booking=booking, raffle=self.baskets)
            assert count <= 2 * given.count()


def test_any_draws(cast, stripe, clock, online):
    examples = int(os.environ.get("EXAMPLES", "4"))
    options = settings(max_examples=examples, stateful_step_count=15)
    run_state_machine_as_test(lambda: DrawEvening(cast, stripe, clock), settings=options)
