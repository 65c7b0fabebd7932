"""From connecting Stripe to a refund, with a real server and worker, and Stripe's fake."""

from datetime import UTC, datetime, timedelta

from tests.fake_stripe import StripeAccount
from tests.journeys.steps import open_a_venue, press, shows, unfold
from tests.names import email_of
from tests.running_site import eventually


def set_up(host, account, examine):
    press(host, "Card payments")
    shows(host, "Connect your Stripe account")
    examine(host, "01-connect")
    host.get_by_label("Restricted key").fill(account.key)
    press(host, "Check it and connect")
    shows(host, "Stripe is connected")
    unfold(host, "Hear from Stripe sooner")
    examine(host, "02-connected")
    host.locator(".back").tap()
    press(host, "Promo codes")
    host.get_by_label("Code", exact=True).fill("friends")
    host.get_by_label("Percent off").fill("20")
    press(host, "Add this code")
    shows(host, "20% off")
    examine(host, "03-codes")
    host.locator(".back").tap()
    press(host, "Plan a night")
    host.get_by_label("Date", exact=True).fill(f"{datetime.now(UTC) + timedelta(days=5):%Y-%m-%d}")
    unfold(host, "Price")
    host.get_by_label("Paid by card when booking").check()
    host.get_by_label("Price of a seat").fill("15")
    press(host, "Publish this night")
    return host.locator(".web-address").get_attribute("href")


def book(ana, seats):
    ana.get_by_label("Your name").fill("Ana Reyes")
    ana.get_by_label("Your email").fill(email_of("Ana Reyes"))
    ana.get_by_label("How many seats?").select_option(str(seats))
    unfold(ana, "Have a promo code?")
    ana.get_by_label("Promo code").fill("Friends")
    press(ana, "Book and pay")


def pay(ana, amount):
    shows(ana, f"{amount} usd: open")
    ana.get_by_role("button", name="Pay", exact=True).tap()


def test_from_booking_to_refund(start_site, stripe, new_phone, examine, look):
    site = start_site("--no-sample", env={"HEADTABLE_STRIPE_URL": stripe.url})
    host, ana, account = new_phone(), new_phone(java_script_enabled=False), StripeAccount(stripe)
    open_a_venue(site, host, "The Tap Room")
    ana.goto(set_up(host, account, examine))
    look(ana, "04-event")
    book(ana, 2)
    shows(ana, "2400 usd: open")
    press(ana, "Back")
    shows(ana, "You did not pay, so nothing is booked")
    shows(ana, "12 seats left")
    book(ana, 3)
    pay(ana, 3600)
    shows(ana, "You’re in")
    assert "You paid $36" in site.mail_to(email_of("Ana Reyes"), "Your receipt")

    ticket, ana = ana.url, new_phone()
    ana.goto(ticket)
    examine(ana, "05-ticket")
    press(ana, "Change or cancel")
    unfold(ana, "Add seats")
    shows(ana, "How many more?")
    examine(ana, "06-change")
    press(ana, "Pay $15 a seat")
    shows(ana, "1500 usd: open")
    ana.goto(ticket)
    examine(ana, "07-waiting")
    press(ana, "Go on to pay")
    pay(ana, 1500)
    shows(ana, "Ana Reyes + 3")
    press(ana, "Change or cancel")
    press(ana, "Give up this seat")
    assert "$12 is on its way back" in site.mail_to(email_of("Ana Reyes"), "Your refund")

    host.reload()
    examine(host, "08-door")
    press(host, "Bookings")
    shows(host, "Paid $36 by card")
    examine(host, "09-bookings")
    press(host, "Money")
    shows(host, "In all\n$39")
    examine(host, "10-ledger")
    press(host, "Ana Reyes 3 seats")
    host.get_by_label("Amount").fill("4.50")
    press(host, "Refund this amount")
    press(host, "Yes, refund $4.50")
    shows(host, "The refund is on its way")
    examine(host, "11-payment")
    eventually(lambda: sum(map(account.holds, account.paid_sessions())) == 3450)
    ana.goto(ticket)
    press(ana, "Receipt for $36")
    shows(ana, "After refunds\n$19.50")
    examine(ana, "12-receipt")
    assert account.key not in site.output
