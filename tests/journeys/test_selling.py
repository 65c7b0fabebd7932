"""From writing a price list to the caterer's totals, on phones with and without JavaScript."""

from datetime import UTC, datetime, timedelta

from tests.journeys import selling
from tests.journeys.steps import open_a_venue, press, shows, unfold
from tests.names import email_of


def set_up(host, examine):
    day = (datetime.now(UTC) + timedelta(days=9)).date()
    press(host, "Plan a night")
    host.get_by_label("Date", exact=True).fill(str(day))
    host.get_by_label("Seats").fill("40")
    press(host, "Publish this night")
    public, staff = host.locator(".web-address").get_attribute("href"), host.url.split("?")[0]
    host.goto(f"{staff}benefit/")
    press(host, "Price list")
    shows(host, "This night has one price")
    examine(host, "01-empty-list")
    selling.add_ticket(host, "Early bird", 25, limit=10, last_day=day - timedelta(days=3))
    selling.add_ticket(host, "Table of four", 110, seats=4)
    selling.add_ticket(host, "At the door", 35, door_only=True)
    selling.add_extra(host, "Dinner", "12.50", limit=8)
    selling.ask_for_gifts(host)
    unfold(host, "Table of four")
    examine(host, "02-list")
    host.locator(".back").tap()
    press(host, "Questions")
    shows(host, "The booking form asks these")
    selling.add_question(host, "Meal?", ["Fish", "Beef"], required=True, each_guest=True)
    examine(host, "03-questions")
    host.locator(".back").tap()
    press(host, "Promo codes")
    host.get_by_label("Code", exact=True).fill("friends")
    host.get_by_label("Percent off").fill("20")
    press(host, "Add this code")
    shows(host, "20% off")
    return public, staff


def test_from_price_list_to_totals(start_site, new_phone, examine, look):
    site = start_site("--no-sample")
    host, ana, bea = new_phone(), new_phone(), new_phone(java_script_enabled=False)
    open_a_venue(site, host, "St. Anne’s Hall")
    public, staff = set_up(host, examine)

    ana.goto(public)
    shows(ana, "From $25")
    order = {"ticket": "Table of four", "seats": 2, "extras": {"Dinner": 3}, "gift": 100}
    selling.fill_in_order(ana, "Ana Reyes", **order)
    selling.answer_for_each(ana, "Meal?", ["Fish", "Beef"])
    shows(ana, "Total\n$247.50")
    shows(ana, "That is for 4 seats")
    examine(ana, "04-form")
    unfold(ana, "Have a promo code?")
    ana.get_by_label("Promo code").fill("Friends")
    press(ana, "See my total")
    shows(ana, "The promo code took off $22")
    examine(ana, "05-review")
    selling.book_order(ana, "$225.50")
    examine(ana, "06-ticket")
    assert "Gift: $100" in site.mail_to(email_of("Ana Reyes"), "Your ticket")
    press(ana, "Answer now")
    ana.get_by_label("Meal?").nth(2).select_option("Fish")
    examine(ana, "07-answers")
    press(ana, "Save the answers")
    press(ana, "Change extras or gift")
    ana.get_by_role("spinbutton", name="Dinner").fill("1")
    examine(ana, "08-extras")
    press(ana, "Add it to my bill")
    shows(ana, "Total\n$238")

    bea.goto(public)
    selling.fill_in_order(bea, "Bea Kim", extras={"Dinner": 1})
    selling.answer_for_each(bea, "Meal?", ["Fish"])
    look(bea, "09-no-javascript")
    selling.book_order(bea, "$37.50")
    bea.goto(public)
    selling.give_gift(bea, "Sue Park", 50)
    look(bea, "10-gift")

    host.goto(f"{staff}bookings/")
    shows(host, "Owes $238 of $238")
    examine(host, "11-bookings")
    press(host, "Totals")
    shows(host, "Fish\n3\nBeef\n1\nNo answer yet\n1")
    examine(host, "12-totals")
