"""What a hostess and her friends do in a lobby."""

from playwright.sync_api import expect

from tests.journeys.steps import press, shows


def code_on(page):
    """Return the lobby's code as the host's page or the big screen shows it."""
    return page.locator("code.to-type").inner_text()


def type_the_code(phone, site, code):
    phone.goto(f"{site.url}/join/")
    phone.get_by_role("textbox").fill(code)
    press(phone, "Open it")


def give_name(phone, name):
    """Type her name on the page that a lobby's code opens, and send it."""
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name="Join").tap()


def join(new_phone, site, code, name):
    """Join by the typed code from a new phone, and return that phone."""
    phone = new_phone()
    type_the_code(phone, site, code)
    give_name(phone, name)
    shows(phone, name)
    return phone


def add_by_hand(host, name, *, is_herself=False):
    host.get_by_label("Add yourself, or someone with no phone").fill(name)
    press(host, "This is me" if is_herself else "Add her")
    expect(host.locator("#people")).to_contain_text(name)


def open_person(host, name):
    """Open the page that renames or removes someone, once the list has stopped moving."""
    expect(host.locator("#people")).to_contain_text(name)
    expect(host.locator(".just-submitted")).to_have_count(0)
    host.locator("#people a", has_text=name).tap()
    expect(host.get_by_label("Her name")).to_have_value(name)


def start(host, players):
    """Press Start, which must be on the screen with no scrolling."""
    button = host.get_by_role("button", name=f"Start with {players} players")
    expect(button).to_be_in_viewport(ratio=1)
    button.tap()
    shows(host, "Round 1 of")
