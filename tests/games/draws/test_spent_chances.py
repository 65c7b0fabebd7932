"""Test that the money for raffle tickets stays once they have been in a draw."""

from uuid import uuid4

import pytest

from bookings.causes.progress import received_so_far
from bookings.events.planning import cancel_event, close_booking
from bookings.payments.refunding import refund
from bookings.reservations.bills import ran_out
from bookings.reservations.booking import cancel, reinstate
from bookings.reservations.checkin import door_figures, undo_check_in
from bookings.reservations.sales import add_supporter, give_chances
from bookings.reservations.takings import give_back
from core.refusal import Refused
from games.draws.display import RaffleState
from games.draws.drawing import Slip, possible_winners
from league.history.erasing import erase
from league.history.erasure_preview import before_erasing
from league.reports.treasurer import report_of
from tests.bookings.door.desks import words
from tests.bookings.payments.shop import Shop
from tests.bookings.price_lists.benefit import now
from tests.bookings.price_lists.test_cards import pays
from tests.games.draws.gala import Gala, picking
from tests.league.scenes import signed_in

SPENT = "The $10 for raffle tickets does not go back, because they have been in a draw."


def sources(gala):
    return {each.key: each.amount for each in report_of(gala.event).by_source}


@pytest.fixture
def ana(gala):
    """Ana has paid cash: $30 for her seat, and $10 for the 50/50. Bo has paid $5 for it."""
    gala.comes("Bo", chances=1)
    gala.takes(booking := gala.comes("Ana", chances=2), 3000)
    return booking


@pytest.mark.parametrize("slip", [None, Slip(name="Zed")])
def test_the_door_gives_back_her_seat_and_keeps_what_was_in_the_pot(gala, ana, slip):
    gala.draws(gala.raffle, slip=slip)
    cancel(ana)
    assert now(ana).to_give_back == door_figures(gala.event).to_give_back == 3000
    assert sources(gala) == {"raffles": 1500, "not_returned": 3000}
    assert received_so_far(gala.event) == 1500
    assert give_back(ana).amount == -3000
    reinstate(ana)
    assert (now(ana).owed, now(ana).to_give_back) == (3000, 0)


def test_the_pages_say_what_stays(gala, ana, cast):
    undo_check_in(ana.tickets.all())
    ticket = ana.get_absolute_url()
    assert "in a draw" not in cast.nobody.sees(f"{ticket}change/")
    gala.draws(gala.raffle)
    assert SPENT in cast.nobody.sees(f"{ticket}change/")
    cancel(ana)
    page = cast.nobody.sees(ticket)
    assert (SPENT in page, "holds $30 of yours" in page) == (True, True)
    assert "2 × 3 raffle tickets" in cast.nobody.sees(f"{ticket}receipt/")
    assert cast.host.sees(f"{gala.manage}bookings/").count("Spent in a draw") == 1
    assert "Canceled, with $30 to give back" in cast.owner.sees(f"{gala.manage}money/")


def test_her_bill_offers_no_way_to_take_back_tickets_once_their_raffle_is_over(gala, ana, cast):
    def buttons():
        page = cast.host.sees(f"{gala.manage}bills/{ana.pk}/")
        return page.count('name="undo"'), "Take it off" in page

    assert buttons() == (2, True)
    gala.draws(gala.raffle)
    assert buttons() == (1, False)


def test_someone_who_canceled_before_the_draw_gets_it_all_back(gala, ana):
    cancel(ana)
    assert gala.draws(gala.raffle).pot == 500
    assert now(ana).to_give_back == 4000


def test_undoing_the_draw_or_canceling_the_night_gives_it_back(gala, ana):
    draw = gala.draws(gala.raffle)
    cancel(ana)
    gala.undoes(gala.again(draw))
    assert now(ana).to_give_back == 3000
    gala.undoes(draw)
    assert now(ana).to_give_back == 4000
    reinstate(ana)
    gala.draws(gala.raffle)
    cancel_event(gala.event)
    assert now(ana).to_give_back == 4000


def test_only_tickets_that_were_in_a_baskets_draw_are_spent_and_they_stay_in(gala):
    loose, placed = gala.comes("Ana", baskets=3), gala.comes("Bo", baskets=2)
    gala.places(placed, tea=2)
    gala.draws(gala.baskets, gala.spa)
    gala.sells(loose, baskets=1)
    for booking in (loose, placed):
        cancel(booking)
    assert (now(loose).to_give_back, now(placed).to_give_back) == (200, 400)
    assert gala.weights(gala.golf) == {"Ana": 2}


def test_she_is_told_before_erasing_what_is_hers_and_what_stays(gala, ana):
    user = signed_in(ana.email).user
    assert "holds $40 of yours" in " ".join(before_erasing(user).effects)
    gala.draws(gala.raffle)
    warning = " ".join(before_erasing(user).effects)
    assert (SPENT in warning, "holds $30 of yours" in warning) == (True, True)
    erase(user)
    assert sources(gala) == {"raffles": 1500, "not_returned": 3000}


def test_an_erased_supporters_chances_are_not_counted_and_she_is_not_offered_as_a_winner(gala):
    gala.comes("Bo", baskets=2)
    gala.sells(zoe := add_supporter(gala.event, "Zoe", "zoe@example.com", id=uuid4()), baskets=5)
    erase(signed_in(zoe.email).user)
    assert RaffleState(gala.baskets).chances == 2
    assert [each.player.name for each in possible_winners(gala.event)] == ["Bo"]


def test_no_chances_are_sold_or_given_on_the_bill_of_someone_who_is_erased(gala):
    gala.sells(zoe := add_supporter(gala.event, "Zoe", "zoe@example.com", id=uuid4()), baskets=5)
    erase(signed_in(zoe.email).user)
    before = sources(gala)
    with pytest.raises(Refused, match="would be in no draw"):
        gala.sells(zoe, baskets=2)
    with pytest.raises(Refused, match="would be in no draw"):
        give_chances(zoe, gala.raffle, 1, id=uuid4())
    assert (sources(gala), zoe.purchases.count()) == (before, 1)


def test_a_supporter_is_told_before_erasing_that_her_chances_leave_the_draw(gala):
    gala.sells(zoe := add_supporter(gala.event, "Zoe", "zoe@example.com", id=uuid4()), baskets=5)
    gala.takes(zoe, 300)
    warning = " ".join(before_erasing(signed_in(zoe.email).user).effects)
    assert (
        f"Your 5 chances in Baskets at {gala.event.title} leave the draw. What you paid" in warning
    )
    assert "holds $3 of yours" in warning


def test_a_party_that_is_restored_after_the_draw_is_not_told_that_tickets_sold_out(gala, ana):
    cancel(ana)
    gala.draws(gala.raffle)
    reinstate(ana)
    assert ran_out(now(ana)) == [
        "2 × 3 raffle tickets is off your bill, and that raffle has been drawn."
    ]


def test_an_undo_first_says_what_a_winners_canceling_changes(gala, ana, cast):
    with picking(-1):
        first = gala.draws(gala.raffle)
    assert "counted afresh" in cast.host.sends(f"/manage/draws/{first.uid}/", undo="")
    path = f"/manage/draws/{gala.again(first).uid}/"
    assert "has been canceled" not in cast.host.sends(path, undo="")
    cancel(first.ticket.booking, by=gala.host)
    assert "Her booking has been canceled." in cast.host.sends(path, undo="")


def test_canceling_the_night_warns_of_winnings_and_leaves_only_their_undo(gala, ana, cast):
    assert "winnings" not in cast.manager.sees(f"{gala.manage}cancel/")
    with picking(-1):
        made = gala.draws(gala.raffle)
    page = words(cast.manager.sees(f"{gala.manage}cancel/"))
    assert "Ana won $7.50 in 50/50. All that was paid for its tickets goes back" in page
    assert "Staff have taken $45" in page
    cancel_event(gala.event)
    for path in (f"{gala.manage}draws/", f"{gala.manage}draws/by-hand/"):
        page = words(cast.host.browser.get(path, follow=True).text)
        assert "This night is canceled" in page
        assert not any(each in page for each in ("Draw the", "Draw this", "Draw again", "bowl"))
    asked = cast.host.sends(f"/manage/draws/{made.uid}/", undo="")
    assert ("money back" in asked, "draw for it again" in asked) == (True, False)
    cast.host.confirms(f"/manage/draws/{made.uid}/", {"undo": ""})
    assert report_of(gala.event).paid_out == 0


class TestByCard:
    @pytest.fixture(autouse=True)
    def ana_has_paid_40(self, cast, stripe, clock, online):
        self.shop = Shop(cast, stripe, clock)
        self.gala = gala = Gala(cast, self.shop.event(40))
        gala.save(extras=[gala.chances], chances_by_card=True)
        self.ana = gala.books(ticket=gala.regular, chances=2)
        self.payment = pays(self.shop, self.ana)

    def refunds(self, amount):
        refund(self.payment, amount, id=uuid4(), by=self.gala.cast.owner.user)

    def held(self):
        self.shop.wait(minutes=6)
        self.shop.check_ledger(self.gala.event)
        return self.shop.holds()

    def test_only_her_seat_is_refunded_and_owed_again(self):
        self.gala.draws(self.gala.raffle)
        cancel(self.ana)
        assert (self.held(), sources(self.gala)) == (1000, {"raffles": 1000})
        reinstate(self.ana)
        assert (self.held(), now(self.ana).owed) == (1000, 3000)

    def test_the_rest_follows_if_the_draw_is_undone(self):
        draw = self.gala.draws(self.gala.raffle)
        cancel(self.ana)
        assert self.held() == 1000
        self.gala.undoes(draw)
        assert self.held() == 0

    def test_a_canceled_night_refunds_it_all(self):
        self.gala.draws(self.gala.raffle)
        cancel(self.ana)
        assert self.held() == 1000
        cancel_event(self.gala.event)
        assert self.held() == 0

    def test_a_refund_comes_off_spent_tickets_last(self):
        self.refunds(500)
        assert self.gala.draws(self.gala.raffle).pot == 500
        self.refunds(2000)
        assert sources(self.gala) == {"tickets": 1000, "raffles": 500}
        cancel(self.ana)
        assert (self.held(), sources(self.gala)) == (500, {"raffles": 500})
        self.refunds(200)
        assert (self.held(), sources(self.gala)) == (300, {"raffles": 300})


def test_the_ledger_says_what_is_left_to_give_back_once_the_draw_is_undone(gala, ana, cast):
    draw = gala.draws(gala.raffle)
    give_back(cancel(ana), by=gala.host)
    gala.undoes(draw)
    assert "Canceled, with $10 to give back" in cast.owner.sees(f"{gala.manage}money/")


def test_erasing_during_the_game_takes_her_unpaid_tickets_off_the_bill(gala):
    ana = gala.comes("Ana", chances=1)
    gala.sells(ana, chances=2, paid_by=None)
    close_booking(gala.event)
    erase(signed_in(ana.email).user)
    assert (now(ana).stands, now(ana).owed, now(ana).to_give_back) == (True, gala.regular.price, 0)
