"""What a person does on any page."""

from playwright.sync_api import expect

from tests.names import email_of


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.tap()


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text, use_inner_text=True)


def fill_in(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Your email").fill(email_of(name))
    press(page, "Book my seat")


def unfold(page, title):
    page.locator("summary", has_text=title).tap()


def open_a_venue(site, host, name, *, private=False):
    host.goto(site.printed_link("welcome"))
    host.get_by_label("Your email").fill("owner@example.com")
    press(host, "Become the owner")
    press(host, "Open your venue")
    host.get_by_label("Name of your bar or club").fill(name)
    host.get_by_label("private home club").set_checked(private)
    press(host, "Open the venue")
    shows(host, "Nothing is planned")
