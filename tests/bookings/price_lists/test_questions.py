"""Test questions that are required, offer choices or are asked of each guest."""

import pytest

from bookings.events.copying import copy_event
from bookings.reservations.party_changes import hand_over
from league.history.erasing import erase
from league.history.exporting import her_data
from tests.bookings.open_page import OpenPage, words
from tests.bookings.price_lists.benefit import Benefit
from tests.league.scenes import signed_in

ANA = {"name": "Ana", "email": "ana@example.com"}
FISH, BEEF = {"Meal?": "Fish"}, {"Meal?": "Beef"}


@pytest.fixture
def event(cast):
    event = cast.event(20)
    page = OpenPage(cast.owner, f"/manage/e/{event.pk}/questions/")
    meal = {"0-text": "Meal?", "0-choices": "Fish\r\nBeef\r\n", "0-each_guest": "on"}
    page.send(meal | {"0-required": "on"})
    page.send({"1-text": "Allergies?"})
    event.refresh_from_db()
    return event


def books(cast, event, **more):
    return cast.nobody.post(f"events/{event.pk}/bookings/", ANA | more)


def test_the_form_asks_for_each_named_guest(cast, event):
    page = OpenPage(cast.nobody, event.get_absolute_url())
    assert "This question needs an answer" in page.send(ANA, seats=3, guests="Bea")
    assert "Answer this for Bea" in page.send({"guest-0-0": "Fish"})
    assert "an answer for each guest" in page.send({"guest-1-0": "Beef", "answer-1": "Nuts"})
    booking = event.bookings.get()
    assert [each.answers for each in booking.tickets.all()] == [FISH, BEEF, {}]
    assert booking.answers == {"Allergies?": "Nuts"}


def test_with_no_javascript_the_guests_questions_show_before_it_books(cast, event):
    page = OpenPage(cast.nobody, event.get_absolute_url())
    assert "questions for your guests" in page.send(ANA | {"guest-0-0": "Fish"}, seats=2)
    assert not event.bookings.exists()
    page.send()
    assert event.bookings.get().seats == 2


def test_a_guest_answers_on_her_ticket_and_the_bookers_old_page_keeps_it(cast, event):
    books(cast, event, seats=2, guest_answers=[FISH])
    own, guest = event.bookings.get().tickets.all()
    bookers, hers = (OpenPage(cast.nobody, f"{e.get_absolute_url()}answers/") for e in (own, guest))
    (name,) = hers.fields.keys() - {"shown"}
    assert "needs an answer from you" not in hers.send({name: "Beef"})
    bookers.send({next(each for each in bookers.fields if each.startswith("party")): "Nuts"})
    said = words(cast.host.sees(f"/manage/e/{event.pk}/bookings/"))
    assert "Allergies? Nuts Ana · Meal? Fish Guest of Ana · Meal? Beef" in said
    hand_over(own, "Sue", "")
    assert [each.answers for each in own.booking.tickets.all()] == [{}, BEEF]


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        ({}, "needs an answer"),
        ({"guests": ["Bea"], "guest_answers": [FISH]}, "needs an answer"),
        ({"guest_answers": [{"Meal?": "Pie"}]}, "one of: Fish, Beef"),
        ({"guest_answers": [FISH, BEEF]}, "more answers than people"),
        ({"answers": FISH}, "Use guest_answers"),
    ],
)
def test_the_api_checks_answers(cast, event, sent, reason):
    answer = books(cast, event, **sent)
    assert (answer.status_code, reason in str(answer.json()["errors"])) == (400, True)


def test_options_go_with_their_question_and_its_copies(cast, event):
    assert copy_event(event).asked == event.asked
    path = f"events/{event.pk}/"
    stray = cast.owner.api("PATCH", path, {"question_options": {"Wine?": {"required": True}}})
    new = {"title": "A", "starts_at": "2099-01-01T19:00:00Z", "seats": 4, "published": True}
    new["question_options"] = {"Wine?": {"required": True}}
    for refused in (stray, cast.owner.post(f"venues/{cast.venue.slug}/events/", new)):
        assert list(refused.json()["errors"]) == ["question_options"]
    plain = cast.owner.api("PATCH", path, {"questions": ["Allergies?"]}).json()
    assert (plain["questions"], plain["question_options"]) == (["Allergies?"], {})


def test_the_caterer_gets_totals_of_confirmed_parties(cast, event):
    benefit = Benefit(cast, event)
    dinners = {"extras": {str(benefit.dinner.pk): 2}, "ticket": str(benefit.regular.pk)}
    books(cast, event, seats=3, guest_answers=[FISH, FISH], answers={"Allergies?": "Nuts"})
    books(cast, event, name="Bea", guest_answers=[BEEF], answers={"Allergies?": "nuts"}, **dinners)
    books(cast, event, name="Cy", seats=20, guest_answers=[BEEF], waitlist=True, **dinners)
    said = words(cast.host.sees(f"/manage/e/{event.pk}/order-totals/"))
    for total in ("Dinner 2", "Fish 2 Beef 1 No answer yet 1", "Nuts Ana, Bea 2"):
        assert total in said
    totals = cast.host.get(f"events/{event.pk}/order-totals/").json()
    assert (totals["seats"], totals["tickets"][0]) == (4, {"name": "Early bird", "count": 3})


def test_her_order_and_her_guests_answers_are_exported_and_erased(cast, event):
    Benefit(cast, event)
    books(cast, event, guests=["Bea"], guest_answers=[FISH, BEEF], donation=700)
    cast.nobody.sends(f"{event.get_absolute_url()}give/", ANA | {"donation": "9"})
    user = signed_in(ANA["email"]).user
    seat, gift = her_data(user)["bookings"]
    assert (seat["own_answers"], seat["guests_answers"]) == (FISH, [BEEF])
    assert [each["amount"] for each in seat["order"] + gift["order"]] == [5000, 700, 900]
    erase(user)
    assert {(e.name, e.email) for e in event.bookings.all()} == {("Former player", "")}
    assert not any(one.answers for each in event.bookings.all() for one in each.tickets.all())
    assert event.bookings.get(status="supporter").owed == 0
