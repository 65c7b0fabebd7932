"""What a manager does to sell a benefit, and what a guest does to buy from it."""

from tests.journeys.steps import press, shows, unfold
from tests.names import email_of


def _new_row(host, title):
    row = host.locator("details", has=host.locator("summary", has_text=title))
    if row.get_attribute("open") is None:
        unfold(host, title)
    return row


def _add(host, title, name, price, more):
    row = _new_row(host, title)
    row.get_by_label("Name").fill(name)
    row.get_by_label("Price (").fill(str(price))
    for label, value in more.items():
        if value is not None:
            row.get_by_label(label).fill(str(value))
    return row


def _save(host, row, name):
    with host.expect_navigation():
        press(row, "Add it, and save the list")
    shows(host, f"{name} · ")


def add_ticket(host, name, price, *, seats=1, limit=None, last_day=None, door_only=False):
    """Add a kind of ticket, on the Price list page. Prices are in dollars."""
    more = {"Seats on one ticket": seats, "Limit": limit, "Last day on sale": last_day}
    row = _add(host, "Add a kind of ticket", name, price, more)
    row.get_by_label("Only at the door").set_checked(door_only)
    _save(host, row, name)


def add_extra(host, name, price, *, limit=None, raffle=None, chances=None):
    """Add an extra, on the Price list page. `raffle` is the name of one that the night has."""
    row = _add(host, "Add an extra", name, price, {"Limit": limit, "Chances for each": chances})
    if raffle:
        row.get_by_label("Gives chances in").select_option(label=raffle)
    _save(host, row, name)


def ask_for_gifts(host):
    host.get_by_label("Ask for a gift").check()
    with host.expect_navigation():
        press(host, "Save the price list")


def add_question(host, text, choices=(), *, required=False, each_guest=False):
    """Add a question, on the Questions page."""
    row = _new_row(host, "Add a question")
    row.get_by_label("Question", exact=True).fill(text)
    row.get_by_label("Choices").fill("\n".join(choices))
    row.get_by_label("It must be answered").set_checked(required)
    row.get_by_label("Ask it of each guest").set_checked(each_guest)
    with host.expect_navigation():
        press(host, "Save the questions")
    shows(host, text)


def fill_in_order(page, name, *, ticket=None, seats=1, extras=None, gift=None):
    """Fill in a night's booking form. `extras` has quantities by name."""
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Your email").fill(email_of(name))
    if ticket:
        page.get_by_role("radio", name=ticket).check()
    page.get_by_label("How many seats?").select_option(str(seats))
    for extra, quantity in (extras or {}).items():
        page.get_by_role("spinbutton", name=extra).fill(str(quantity))
    if gift:
        page.get_by_label("Add a gift").fill(str(gift))


def answer_for_each(page, question, answers):
    """Choose an answer for each person on the booking form, starting with the booker."""
    for at, answer in enumerate(answers):
        page.locator("[data-person]").nth(at).get_by_label(question).select_option(answer)


def book_order(page, total):
    """Check the total, such as "$350", and book. It works with JavaScript or without."""
    if page.get_by_role("button", name="See my total").is_visible():
        press(page, "See my total")
    shows(page, f"Total\n{total}")
    press(page, "Book my seat")
    shows(page, "You’re in")


def give_gift(page, name, amount):
    """Promise a gift from a night's page, with no seat."""
    press(page, "Cannot come? Give a gift")
    page.get_by_label("Your gift").fill(str(amount))
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Your email").fill(email_of(name))
    press(page, "Promise this gift")
    shows(page, f"Thank you, {name}!")
