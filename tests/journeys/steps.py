"""What a person does on any page."""

from playwright.sync_api import expect

from tests.cast import email_of


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.tap()


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text, use_inner_text=True)


def fill_in(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Your email").fill(email_of(name))
    press(page, "Book my seat")
