"""Fill a site with records of the kinds that the scene of every route lacks."""

from uuid import uuid4

from django.conf import settings

from bookings.payments.checkout.sessions import check_out, refresh_from_stripe
from bookings.payments.refunding import refund
from bookings.reservations import party_changes
from bookings.reservations.takings import correct_method
from core.outbox.runner import run_due
from games.nights.hosting.corrections import give_result
from games.nights.hosting.holders import name_holder_of
from games.prizes.host_decisions import hand_over
from tests.bookings.payments.shop import Shop
from tests.fake_stripe import FakeStripe
from tests.games.draws.gala import Gala
from tests.games.nights.houses import night_with_props


def varied_night(cast):
    """Play a night with one of everything.

    It has a ghost, a changed rule, each way of scoring, an undo, a roll-off and the host's word.
    """
    game = cast.night(11, mini_points=4)
    game.tap(2, "114 235 222")
    game.send(cast.nobody, 3, type="undo", undoes=game.tap(3, "two/1 one/2 mini/2 one/1"))
    game.tap(1, "two/2 bunco/1")
    game.next()
    game.send(cast.nobody, 1, type="totals", score=[21, 13], buncos=[0, 0, 0, 0])
    game.tap(2, "off/35")
    game.at_table(cast.host, game.night.round, 3, "winner", winner=2)
    return game.finish()


def house_night(cast):
    """Play a night whose file is format 2, with props, a late tap, a ceremony and a prize given."""
    game = night_with_props(cast)
    cast.nobody.browser.post(f"/screen/{game.night.screen_key}/open/")
    game.tap(1, "bunco/2 Traveler/1")
    game.tap(2, "Run/3 mini/1")
    name_holder_of(game.entrant(3, 1), "Traveler", by=cast.host.user)
    for number in (1, 2, 3):
        give_result(game.night.round, number, 1, by=cast.host.user)
    game.next().send(cast.nobody, 2, round=1, type="tally", score="one", team=1)
    game.finish()
    award = game.night.awards.filter(status="given")[0]
    hand_over(award, award.shares.all()[0].pk, True, by=cast.host.user)
    return game


def benefit_paid_by_card(cast):
    """Sell a benefit by card, refund part of an order, hand a seat on, and draw twice."""
    with FakeStripe() as stripe:
        settings.STRIPE_URL = stripe.url
        shop = Shop(cast, stripe, clock=None, venue=cast.other_venue)
        gala = Gala(cast, shop.event(40, entry="door"))
        payment = check_out(gala.books("Ana", people=2, dinners=1, chances=2, gift=10000))
        shop.account.pay(payment.session_id)
        refresh_from_stripe(payment)
        shop.send_webhooks()
        refund(payment, 2500, id=uuid4(), by=cast.outsider.user)
        gala.comes("Bo", chances=2)
        check = gala.takes(cy := gala.books("Cy", gift=1000), 9000)
        party_changes.hand_over(cy.own_ticket, "Di", "di@example.com")
        correct_method(check, "check")
        gala.undoes(gala.draws(gala.raffle))
        gala.draws(gala.raffle)
        run_due()
