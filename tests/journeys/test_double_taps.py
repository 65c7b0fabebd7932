"""Tap twice in a real browser, which gives up on the first request once it sends the second."""

import re

from playwright.sync_api import expect

from tests.core.accounts.test_two_factor import App
from tests.journeys.steps import press, shows


def double_tap(page, name):
    """Send the form twice at once, and let the browser have only the second answer."""
    button = page.get_by_role("button", name=name)
    with page.expect_navigation():
        button.evaluate(
            """button => {
              const body = new URLSearchParams(new FormData(button.form, button));
              const first = new AbortController();
              const { signal } = first;
              fetch(button.form.action, { method: "POST", body, signal, redirect: "manual" })
                .catch(() => {});
              setTimeout(() => {
                first.abort();
                button.click();
              }, 8);
            }"""
        )


def test_signing_in_two_factor_and_a_token_each_survive_a_double_tap(shared_site, new_phone, look):
    phone = new_phone()
    phone.goto(f"{shared_site.url}/sign-in/?next=/manage/two-factor/")
    phone.get_by_label("Your email").fill("twice@example.com")
    double_tap(phone, "Send me a code")
    mail = shared_site.mail_to("twice@example.com", "code")
    phone.get_by_label("Six-digit code").fill(re.search(r"\b\d{6}\b", mail)[0])
    double_tap(phone, "Sign in")

    phone.get_by_label("The code from your app").fill(App(phone.content()).code)
    double_tap(phone, "Turn it on")
    expect(phone.locator("textarea")).to_have_value(re.compile(r"(\w{4}-\w{4}-\w{4}\s*){8}"))

    phone.goto(f"{shared_site.url}/manage/tokens/")
    phone.get_by_label("What it is for").fill("Till")
    double_tap(phone, "Make a token")
    shows(phone, "Copy it now")
    press(phone, "Revoke")
    shows(phone, "Revoke the token “Till”?")
    look(phone, "asked")
    double_tap(phone, "Yes, revoke it")
    shows(phone, "That token no longer works.")
