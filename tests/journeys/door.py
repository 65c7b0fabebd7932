"""What a host and her volunteers do at a benefit's door."""

from playwright.sync_api import expect

from tests.journeys.steps import press, shows, unfold


def add_volunteer(host, name, *, shares_with=None):
    """Add a volunteer on the host's "Volunteers" page, and return her link."""
    host.get_by_label("Her name").fill(name)
    if shares_with:
        host.get_by_label("Her cash box").select_option(label=f"Shared: {shares_with}")
    press(host, "Make her link")
    link = host.locator(".web-address").inner_text()
    press(host, "She has it")
    shows(host, "Add a volunteer")
    return link


def count_box(host, name, cash, *, checks="", taken_out="", starting_cash=None):
    """Count a box, starting on the host's "Cash boxes" page. It ends on the box's own."""
    host.locator("a.row", has_text=name).tap()
    if starting_cash is not None:
        unfold(host, "Set the starting cash")
        host.get_by_label("Starting cash").fill(str(starting_cash))
        press(host, "Save the starting cash")
        shows(host, "The starting cash is saved.")
    host.get_by_label("Cash in the box").fill(str(cash))
    host.get_by_label("Cash taken out").fill(str(taken_out))
    host.get_by_label("Checks, added up").fill(str(checks))
    press(host, "Record the count")
    shows(host, "The count is recorded.")


class Door:
    """This is a volunteer's or a host's phone at the door. Amounts are in dollars.

    A step that names someone can start on the guest list or on any bill.
    """

    def __init__(self, page):
        self.page = page

    def search(self, name):
        if not self.page.locator("#find").count():
            self.page.locator("a.back").tap()
            self.page.wait_for_selector("#find")
            self.page.wait_for_load_state()
        self.page.get_by_label("Find a name").fill(name)

    def find(self, name):
        """Search for someone, and return her party's row."""
        self.search(name)
        return self.page.locator(".party", has=self.page.get_by_text(name, exact=True))

    def admit(self, name):
        """Take in cash whatever her party owes, and check all of it in."""
        party = self.find(name)
        expect(party).to_be_visible()
        for step, undo in (("cash", "no_cash"), ("here", "away")):
            if (button := party.locator(f".whole [name={step}]")).count():
                button.tap()
                expect(party.locator(f".whole [name={undo}]")).to_be_visible()

    def open_bill(self, name):
        self.find(name).locator("a.more").tap()
        self._wait_for_bill(name)

    def walk_in(self, name, ticket=None):
        """Let in a walk-in, with a kind such as "Regular · $30". It ends on her bill."""
        self.search(name)
        if ticket:
            self.page.get_by_label("Ticket for a walk-in").select_option(label=ticket)
        press(self.page, f"Add “{name}” as a new player")
        self._wait_for_bill(name)

    def open_bill_with_no_seat(self, name):
        self.search(name)
        press(self.page, f"Sell to “{name}”, with no seat")
        self._wait_for_bill(name)

    def take_cash(self):
        """Take all that the open bill owes."""
        self._submit(self.page.locator(".whole [name=cash]"))

    def take(self, amount, method="Cash"):
        """Record a payment on the open bill."""
        form = self._unfolded("#payment", "Take a check, or another amount")
        form.get_by_label("Amount").fill(str(amount))
        form.get_by_label(method).check()
        self._submit(form.locator("[name=take]"))

    def sell(self, extras=None, gift="", method="Cash"):
        """Sell on the open bill. `extras` holds quantities by name."""
        form = self.page.locator("#sale")
        for name, count in (extras or {}).items():
            form.get_by_role("textbox", name=name).fill(str(count))
        form.get_by_label("A gift").fill(str(gift))
        form.get_by_label(method).check()
        self._submit(form.locator("[name=sell]"))

    def give_chances(self, count, raffle=None):
        form = self._unfolded("#chances", "Give free chances")
        if raffle:
            form.get_by_label("Raffle").select_option(label=raffle)
        form.get_by_label("How many chances?").fill(str(count))
        self._submit(form.locator("[name=give]"))

    def undo_the_latest(self):
        self._submit(self.page.locator("[name=undo]").first)

    def _wait_for_bill(self, name):
        expect(self.page.locator("h1")).to_have_text(name)
        self.page.wait_for_load_state()

    def _unfolded(self, selector, title):
        if not (form := self.page.locator(selector)).is_visible():
            unfold(self.page, title)
        return form

    def _submit(self, button):
        with self.page.expect_navigation():
            button.tap()
