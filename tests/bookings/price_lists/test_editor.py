"""Test the page where a manager writes the price list."""

from datetime import timedelta

from tests.bookings.open_page import OpenPage, words
from tests.bookings.price_lists.benefit import now
from tests.bookings.price_lists.pages import field


def editor(cast, event):
    return OpenPage(cast.owner, f"/manage/e/{event.pk}/price-list/")


def listed(event):
    products = [*event.ticket_kinds.listed(), *event.extras.listed()]
    return [(each.name, each.price) for each in products]


def test_it_starts_from_the_one_price_and_adds_to_it(cast):
    event = cast.event(entry="door", price=3000, booked=1)
    page, day = editor(cast, event), event.local_start.date() - timedelta(days=1)
    assert "already sold keeps its price" in page.send({"extra-name": "Pie", "extra-price": "4,50"})
    page.send({"ticket-name": "Early", "ticket-price": "25", "ticket-last_day": day.isoformat()})
    early = event.ticket_kinds.get(name="Early")
    page.send(up=early.pk.hex)
    assert listed(event) == [("Early", 2500), ("Regular", 3000), ("Pie", 450)]
    assert event.venue.wall(early.until).isoformat() == f"{event.local_start.date()}T00:00:00"
    assert page.fields[field(early, "last_day")] == day.isoformat()
    assert event.bookings.get().total == 3000


def test_a_half_filled_row_says_what_it_lacks_and_loses_nothing(cast, benefit):
    page = editor(cast, benefit.event)
    said = page.send({"extra-name": "Pie", "extra-chances": "2", "ticket-price": "5"})
    for reason in ("Enter its price", "Give it a name", "Choose the raffle"):
        assert reason in said
    assert (page.fields["extra-name"], len(listed(benefit.event))) == ("Pie", 5)


def test_raffle_tickets_point_to_their_raffle(cast, benefit):
    new = {"extra-name": "One", "extra-price": "2", "extra-raffle": str(benefit.raffle.pk)}
    editor(cast, benefit.event).send(new)
    assert benefit.raffle.extras.get(name="One").chances == 1


def test_a_new_price_is_only_for_new_sales(cast, benefit):
    ana, until = benefit.books(dinners=1), benefit.early.until
    new = {field(benefit.early, "price"): "27", field(benefit.dinner, "price"): "15"}
    assert "already sold keeps its price" in editor(cast, benefit.event).send(new)
    assert (now(ana).total, benefit.books("Bea", dinners=1).total) == (3700, 4200)
    assert benefit.event.ticket_kinds.first().until == until


def test_removing_what_has_sold_asks_first_and_keeps_the_sale(cast, benefit):
    ana, page = benefit.books(people=2), editor(cast, benefit.event)
    assert "The 2 that are sold stand" in page.send({field(benefit.early, "remove"): "on"})
    assert len(listed(benefit.event)) == 5
    page.confirm()
    assert (listed(benefit.event)[0], now(ana).total) == (("Regular", 3000), 5000)


def test_a_limit_cannot_go_below_what_has_sold(cast, benefit):
    benefit.books(dinners=3)
    page = editor(cast, benefit.event)
    assert "“Dinner” has sold 3" in page.send({field(benefit.dinner, "limit"): "2"})
    assert "3 of 3 sold" in page.send({field(benefit.dinner, "limit"): "3"})


def test_a_stale_page_undoes_nobody(cast, benefit):
    hers, theirs = editor(cast, benefit.event), editor(cast, benefit.event)
    price = field(benefit.regular, "price")
    theirs.send({price: "35", "extra-name": "Pie", "extra-price": "4"})
    stale = dict(hers.fields)
    hers.send({field(benefit.dinner, "price"): "14"})
    assert {("Regular", 3500), ("Pie", 400), ("Dinner", 1400)} <= set(listed(benefit.event))
    hers.fields = stale
    assert "someone changed" in hers.send({price: "40"})


def test_going_back_to_one_price_asks_and_is_refused_after_a_sale(cast, benefit):
    page, event = editor(cast, benefit.event), benefit.event
    assert "A seat then costs $25" in page.send(one_price="")
    booking = benefit.books()
    assert "People have bought" in page.confirm()
    booking.delete()
    page.send(one_price="")
    assert "one price again" in page.confirm()
    assert listed(event) == []


def test_only_the_switch_says_why_raffles_are_paid_at_the_door(cast, shop, benefit):
    page = editor(cast, benefit.event)
    assert words(page.html).count("Raffles are regulated") == 1
    page.send(chances_by_card="on")
    benefit.event.refresh_from_db()
    assert benefit.event.chances_by_card


def test_editing_the_night_leaves_the_list_and_the_questions_alone(cast, benefit):
    event, options = benefit.event, {"Meal?": {"required": True}}
    cast.owner.api("PATCH", f"events/{event.pk}/", {"questions": ["Meal?"]})
    cast.owner.api("PATCH", f"events/{event.pk}/", {"question_options": options})
    page = OpenPage(cast.owner, f"/manage/e/{event.pk}/edit/")
    del page.fields["price"], page.fields["questions"]  # A browser sends no disabled field.
    page.send(title="Pink night")
    event.refresh_from_db()
    assert (event.title, event.price, event.asked[0].required) == ("Pink night", 2500, True)
