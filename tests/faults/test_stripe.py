from concurrent.futures import ThreadPoolExecutor
from threading import Event

from config.server.admission import REQUEST_THREADS
from tests.fake_stripe import StripeAccount
from tests.journeys.room import Room
from tests.running_site import eventually

BUYERS = REQUEST_THREADS + 2


def test_while_stripe_hangs_scoring_goes_on_and_no_seat_is_stranded(start_site, stripe):
    site = start_site("--no-sample", env={"HEADTABLE_STRIPE_URL": stripe.url})
    room, awake = Room(site, 8).start(), Event()
    room.staff("PUT", f"venues/{room.slug}/stripe/", {"key": StripeAccount(stripe).key})
    plan = {"title": "B", "starts_at": "2090-07-01T19:00Z", "seats": 20, "published": True}
    event = room.staff(
        "POST", f"venues/{room.slug}/events/", plan | {"entry": "card", "price": 500}
    )
    stripe.calls, stripe.on_call, stripe.is_down = [], lambda *_: awake.wait(60), True

    def buy(number):
        party = {"name": f"P{number}", "email": f"p{number}@example.com"}
        return site.http.post(f"/api/v1/events/{event['id']}/bookings/", json=party).json()["code"]

    with ThreadPoolExecutor(BUYERS) as pool:
        answers = [pool.submit(buy, number) for number in range(BUYERS)]
        try:
            eventually(lambda: len(stripe.calls) >= 4)
            room.bunco(1)
            assert not all(each.done() for each in answers)
        finally:
            awake.set()
    assert {each.result() for each in answers} == {"stripe_unreachable"}
    assert site.api("GET", f"events/{event['id']}/")["seats_left"] == 20
