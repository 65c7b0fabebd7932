"""Test a form that is sent twice by a browser that never saw the first answer."""

import re
from copy import deepcopy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from bookings.rosters.models import Upload
from core.double_taps import middleware
from core.double_taps.models import Submission
from core.outbox.runner import run_due
from tests.core.accounts.test_two_factor import App, is_in

TOKENS, STAFF = "/manage/tokens/", "/manage/v/tap-room/staff/"
SECRET = re.compile(r"ht_[\w-]{40,}")


@pytest.fixture
def browser(cast):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.owner.user)
    return client


def form_on(client, path, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def double_tap(client, path, form):
    cookies = deepcopy(client.cookies)
    client.post(path, form)
    client.cookies = cookies
    return client.post(path, form, follow=True)


def test_a_new_token_is_made_once_and_shown(browser, cast):
    page = double_tap(browser, TOKENS, form_on(browser, TOKENS, make="", name="Till")).text
    secret = SECRET.search(page)[0]
    assert cast.owner.user.tokens.count() == 1
    asked = Client().get("/api/v1/venues/", headers={"Authorization": f"Bearer {secret}"})
    assert asked.status_code == 200
    assert secret not in str(list(Submission.objects.values()))


def test_turning_two_factor_on_shows_the_spare_codes_and_keeps_her_signed_in(browser):
    path = "/manage/two-factor/"
    form = form_on(browser, path, on="", code=App(browser.get(path).text).code)
    assert len(re.findall(r"\b\w{4}-\w{4}-\w{4}\b", double_tap(browser, path, form).text)) == 8
    assert is_in(browser)


@pytest.mark.parametrize("first_cookies_arrive", [False, True])
def test_signing_in_signs_her_in(cast, mailoutbox, first_cookies_arrive):
    phone, path = Client(enforce_csrf_checks=True), "/sign-in/code/"
    double_tap(phone, "/sign-in/", form_on(phone, "/sign-in/", email="host@example.com"))
    run_due()
    (mail,) = mailoutbox
    form = form_on(phone, path, code=re.search(r"\d{6}", mail.body)[0])
    if first_cookies_arrive:
        phone.post(path, form)
    assert "The Tap Room" in double_tap(phone, path, form).text
    assert is_in(phone)


def test_the_first_answers_message_is_shown(browser):
    form = form_on(browser, STAFF, invite="", email="new@example.com", role="host")
    assert "new@example.com is on the staff" in double_tap(browser, STAFF, form).text


def test_a_step_its_undo_and_the_step_again_all_count(browser, cast):
    form = form_on(browser, STAFF, member=cast.host.user.memberships.get().pk)
    for role in ("manager", "host", "manager"):
        browser.post(STAFF, form | {"role": role})
        assert cast.host.user.memberships.get().role == role


def test_the_answer_is_kept_for_half_a_minute(browser, clock):
    form = form_on(browser, TOKENS, make="", name="Till")
    browser.post(TOKENS, form)
    clock.shift(31)
    assert "You have a token of this name" in browser.post(TOKENS, form).text


def test_a_form_posted_from_another_site_collects_no_answer(browser):
    form = form_on(browser, TOKENS, make="", name="Till")
    browser.post(TOKENS, form)
    elsewhere = Client(enforce_csrf_checks=True, headers={"Origin": "https://other.example"})
    assert elsewhere.post(TOKENS, form).status_code == 403


def test_another_file_is_another_form(browser, cast):
    path = f"/manage/e/{cast.event().pk}/import/"
    form = form_on(browser, path)
    for content in (b"Ana Ruiz", b"Ana Ruiz", b"Bo Okafor"):
        browser.post(path, form | {"file": SimpleUploadedFile("list.txt", content)})
    assert [bytes(each.content) for each in Upload.objects.order_by("content")] == [
        b"Ana Ruiz",
        b"Bo Okafor",
    ]


def test_a_repeat_never_acts_while_the_first_is_still_running(browser, cast, monkeypatch):
    monkeypatch.setattr(middleware, "MOST_LOOKS", 2)
    form = form_on(browser, TOKENS, make="", name="Till")
    browser.post(TOKENS, form)
    cast.owner.user.tokens.all().delete()
    Submission.objects.update(answer="")
    assert browser.post(TOKENS, form).status_code == 503
    assert not cast.owner.user.tokens.exists()
