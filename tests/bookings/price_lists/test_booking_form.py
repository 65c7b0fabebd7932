"""Test booking from a price list through the pages, with no JavaScript."""

import json
import re

import pytest
from django.core import mail
from django.utils import timezone

from bookings.payments.promos import add_promo, end_promo, promos_of
from bookings.reservations.booking import book, cancel
from bookings.reservations.party import Party
from core.outbox.runner import run_due
from core.refusal import Refused
from tests.bookings.open_page import OpenPage, words
from tests.bookings.price_lists.benefit import Benefit, now
from tests.bookings.price_lists.pages import booking_form, extra, ticket_words
from tests.cast import Person
from tests.config.test_hot_paths import queries


def end_early_birds(benefit):
    benefit.early.until = timezone.now()
    benefit.save()


def test_she_sees_the_total_before_anything_is_booked(benefit):
    page = booking_form(benefit)
    order = {"ticket": benefit.table.pk, "seats": 8, extra(benefit.chances): 6, "donation": "100"}
    said = page.send(order, review="")
    assert "2 × Table of four $220 6 × 3 raffle tickets $30 Gift $100 Total $350" in said
    assert not benefit.event.bookings.exists()
    assert "Pay $350 at the door" in page.send()
    run_due()
    assert "6 × 3 raffle tickets: $30\nGift: $100\nTotal: $350" in mail.outbox[0].body


def test_a_price_that_changes_meanwhile_is_shown_first(benefit):
    page = booking_form(benefit)
    page.send()
    benefit.early.price = 2700
    benefit.save()
    assert "Nothing is booked yet" in (said := page.send())
    assert "Total $27" in said
    with pytest.raises(Refused, match="A price has just changed"):
        benefit.books(total=2500)
    assert not benefit.event.bookings.exists()


def test_a_double_tap_books_once_even_as_the_price_ends(benefit):
    page = booking_form(benefit)
    page.send()
    sent = dict(page.fields)
    page.send()
    end_early_birds(benefit)
    page.fields = sent
    assert "1 × Early bird $25" in page.send()
    assert benefit.event.bookings.count() == 1


def test_what_ends_or_runs_out_says_so_and_keeps_her_order(benefit):
    page = booking_form(benefit)
    page.send({extra(benefit.dinner): 2, "donation": "5"})
    benefit.books("Bea", dinners=3)
    assert "Only 1 of “Dinner” is left" in page.send()
    end_early_birds(benefit)
    assert "The price for “Early bird” has ended" in page.send({extra(benefit.dinner): 1})
    assert (page.fields["ticket"], page.fields["donation"]) == (str(benefit.regular.pk), "5")


@pytest.mark.parametrize("gift", ["-1", "1.234", "NaN", "1e30", "lots"])
def test_a_gift_that_is_no_amount_is_an_error(benefit, gift):
    page = booking_form(benefit)
    page.send(donation=gift, total=2500)
    assert 'id="id_donation_error"' in page.html


def test_going_back_corrects_the_order_with_its_code(cast, benefit):
    add_promo(cast.venue, "HALF", percent_off=50)
    page = booking_form(benefit)
    assert "took off $12.50" in page.send(code="half")
    sent = dict(page.fields)
    page.send()
    page.fields = sent
    page.send({"ticket": benefit.regular.pk, "seats": 2, extra(benefit.dinner): 1})
    assert "Is this a correction?" in page.send()
    assert "Total $42" in page.send(correct="")
    assert [each.used for each in promos_of(cast.venue)] == [2]


def test_a_waiting_party_is_told_what_ran_out(cast):
    benefit = Benefit(cast, seats=2)
    first, _second = benefit.books("Bea"), benefit.books("Cy", dinners=3)
    page = booking_form(benefit)
    page.send({extra(benefit.dinner): 2}, review="")
    assert "You’re on the waitlist" in page.send(waitlist="")
    cancel(first)
    said = ticket_words(benefit.event.bookings.get(name="Ana"))
    assert "1 × Dinner sold out while you had no seat" in said
    assert "Total $37" in said


def test_prices_are_from_the_lowest_that_can_be_had(cast, benefit):
    pages = (benefit.event.get_absolute_url(), cast.venue.get_absolute_url())
    assert all("From $25" in cast.nobody.sees(each) for each in pages)
    benefit.books(people=3)
    assert all("From $30" in cast.nobody.sees(each) for each in pages)
    data = json.loads(re.search(r'ld\+json">(.*?)</script>', cast.nobody.sees(pages[0]))[1])
    assert [(e["price"], e["availability"].split("/")[-1]) for e in data["offers"]] == [
        ("25.00", "SoldOut"),
        ("30.00", "InStock"),
        ("110.00", "InStock"),
    ]


def test_a_party_that_grows_keeps_its_prices(cast, benefit):
    ana = benefit.books(people=3)
    page = OpenPage(cast.nobody, f"{ana.get_absolute_url()}change/")
    assert "Another seat costs $30" in words(page.html)
    page.send(add=re.search(r'name="add" value="(.*?)"', page.html)[1])
    assert "3 × Early bird $75 1 × Regular $30 Total $105" in ticket_words(ana)


def test_she_adds_and_removes_extras_until_they_are_paid(cast, benefit):
    ana = benefit.books(gift=1000)
    path = f"{ana.get_absolute_url()}order/"
    page = OpenPage(cast.nobody, path)
    sent = page.fields | {extra(benefit.dinner): 2, "add": ""}
    for _tap in range(2):
        assert "Total $59" in words(cast.nobody.sends(path, sent))
    dinner, gift = ana.purchases.all()
    benefit.takes(ana, 3000)
    assert "has been paid for" in cast.nobody.sends(path, {"give_up": dinner.pk})
    cast.nobody.sends(path, {"give_up": gift.pk})
    assert "Total $49 Paid so far $30 Still to pay $19" in ticket_words(ana)


def test_a_guest_sees_no_bill(cast, benefit):
    guest = benefit.books(people=2, gift=10000).tickets.last().get_absolute_url()
    assert "Your seat has $25 still to pay" in (said := words(cast.nobody.sees(guest)))
    assert "Gift" not in said
    for page in ("order/", "receipt/"):
        assert cast.nobody.browser.get(guest + page).status_code == 404


def test_the_doors_receipt_shows_the_gift_apart(benefit):
    ana = benefit.books(dinners=1, gift=10000)
    benefit.takes(ana, 3700)
    benefit.takes(ana, 6000, "check")
    assert (
        "Tickets and extras $37 Your gift $60 Cash $37 Check $60 Received in all $97"
        in ticket_words(ana, "receipt/")
    )
    cancel(ana)
    assert "To be given back $97" in (said := ticket_words(ana, "receipt/"))
    assert "Your gift" not in said


def test_staff_book_from_the_list_and_see_and_export_it(cast, benefit):
    staff = f"/manage/e/{benefit.event.pk}/"
    page = OpenPage(cast.host, f"{staff}bookings/new/")
    said = page.send({"name": "Ana", "seats": 2, extra(benefit.dinner): 2, "donation": "20"})
    assert "2 × Early bird · $50 2 × Dinner · $24 Gift · $20 Owes $94 of $94" in said
    sheet = cast.host.browser.get(f"{staff}guests.csv").getvalue().decode()
    rows = sheet.replace('"', "").splitlines()
    assert "Ticket,Seat price (USD),Dinner,3 raffle tickets,Gift (USD)" in rows[0]
    assert rows[1].endswith("Early bird,25.00,2,,20.00,94.00,94.00")
    assert rows[2].endswith("Early bird,25.00,,,,,")


def test_a_code_works_at_one_price_with_no_stripe(cast):
    event = cast.event(entry="door", price=2000)
    path, early = event.get_absolute_url(), book(event, Party("Bea", "bea@example.com"))
    assert "promo code" not in cast.nobody.sees(path)
    promo = add_promo(cast.venue, "FIVE", amount_off=500)
    page = OpenPage(cast.nobody, path)
    page.fields |= {"name": "Ana", "email": "ana@example.com", "seats": 2}
    assert "We do not know this promo code" in page.send(code="FOUR")
    assert "Pay $30 at the door" in page.send(code="five")
    cast.nobody.sends(f"{early.get_absolute_url()}change/", {"use_code": "", "code": "five"})
    assert now(early).owed == 1500
    end_promo(promo)
    assert "promo code" not in cast.nobody.sees(path)


def test_a_night_with_one_price_costs_no_more_queries_than_a_free_one(cast):
    def count(event, name):
        path, her = event.get_absolute_url(), Person().browser
        form = {"name": name, "email": f"{name}@example.com", "nonce": name}
        page, booking = queries(lambda: her.get(path)), queries(lambda: her.post(path, form))
        ticket = event.bookings.get().get_absolute_url()
        return page, booking, queries(lambda: her.get(ticket))

    count(cast.event(400), "warm")
    assert count(cast.event(400), "ana") == count(cast.event(400, entry="door", price=900), "bea")
