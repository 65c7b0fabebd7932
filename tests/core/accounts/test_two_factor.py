import re
import time
from base64 import b32decode
from io import StringIO

import pytest
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.core.management import CommandError, call_command
from django.test import Client

from core.accounts.models import SecondFactor
from core.accounts.sign_in_links import issue_pass
from core.outbox.runner import run_due
from tests.cast import Person

PAGE, STEP = "/manage/two-factor/", "/sign-in/second-step/"


class App:
    def __init__(self, page):
        self.secret = re.search(r"otpauth://totp/[^\"]*secret=(\w+)", page)[1]

    @property
    def code(self):
        return TOTP(b32decode(self.secret), 6, SHA1(), 30).generate(time.time()).decode()


@pytest.fixture
def app(cast, clock):
    app = App(cast.host.sees(PAGE))
    app.spares = re.findall(r"\b\w{4}-\w{4}-\w{4}\b", cast.host.sends(PAGE, on="", code=app.code))
    clock.shift(60)
    return app


@pytest.fixture
def after_the_mail(mailoutbox):
    def browser(**fields):
        client = Client()
        page = client.post("/sign-in/", {"email": "host@example.com", **fields}).url
        run_due()
        client.post(page, {"code": re.search(r"\d{6}", mailoutbox[-1].body)[0]})
        return client

    return browser


def is_in(client):
    return client.get("/manage/").status_code == 200


def test_the_emailed_code_is_no_longer_enough(app, after_the_mail):
    client = after_the_mail(next="/manage/v/tap-room/")
    assert not is_in(client)
    assert "not the code" in client.post(STEP, {"code": "12345"}).text
    assert (
        client.post(STEP, {"code": f"{app.code[:3]} {app.code[3:]}"}).url == "/manage/v/tap-room/"
    )
    assert is_in(client)


def test_the_apps_code_is_not_enough_either(app, client):
    client.post("/sign-in/", {"email": "host@example.com"})
    assert client.post(STEP, {"code": app.code}).url == "/sign-in/"
    assert not is_in(client)


def test_no_code_works_twice(app, after_the_mail):
    one, other = after_the_mail(), after_the_mail()
    one.post(STEP, {"code": (code := app.code)})
    assert "has been used" in other.post(STEP, {"code": code}).text
    other.post(STEP, {"code": app.spares[0].upper()})
    third = after_the_mail()
    third.post(STEP, {"code": app.spares[0]})
    assert list(map(is_in, (one, other, third))) == [True, True, False]


def test_guessing_is_limited(app, after_the_mail):
    client = after_the_mail()
    for _ in range(10):
        client.post(STEP, {"code": "guess"})
    assert "too many" in client.post(STEP, {"code": app.code}).text


def test_turning_it_on_takes_a_code_and_ends_her_other_sessions(cast):
    elsewhere = Person(cast.host.user).browser
    app = App(cast.host.sees(PAGE))
    assert "not the code" in cast.host.sends(PAGE, on="", code="1")
    assert (SecondFactor.objects.count(), is_in(elsewhere)) == (0, True)
    page = cast.host.sends(PAGE, on="", code=app.code)
    assert (is_in(cast.host.browser), is_in(elsewhere)) == (True, False)
    stored = str(SecondFactor.objects.values().get())
    spare = re.search(r"\b\w{4}-\w{4}-\w{4}\b", page)[0]
    assert not any(each in stored for each in (app.secret, spare, spare.replace("-", "")))


def test_turning_it_off_takes_a_code(app, cast, after_the_mail):
    assert "not the code" in cast.host.sends(PAGE, off="", code="1")
    assert "is off" in cast.host.sends(PAGE, off="", code=app.code)
    assert is_in(after_the_mail())


def test_the_operator_can_turn_it_off(app, after_the_mail):
    call_command("two_factor_off", "Host@example.com", stdout=StringIO())
    assert is_in(after_the_mail())
    with pytest.raises(CommandError, match="has no account with"):
        call_command("two_factor_off", "host@example.com")


def test_a_phones_link_from_before_it_was_turned_on_no_longer_signs_in(cast, client):
    link = issue_pass(cast.host.user, "/manage/")
    cast.host.sends(PAGE, on="", code=App(cast.host.sees(PAGE)).code)
    assert client.post(link).status_code == 410
    assert not is_in(client)
