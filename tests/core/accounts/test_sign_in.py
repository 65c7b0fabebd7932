import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from core.accounts.models import Token, User
from core.accounts.signin import proved_addresses
from core.accounts.tokens import issue_token
from core.outbox.runner import run_due

ANA = "ana@example.com"


@pytest.fixture
def ask(cast, client, mailoutbox):
    def ask_for_a_code(email=ANA, **fields):
        client.post("/sign-in/", {"email": email, **fields})
        run_due()
        return re.search(r"\d{6}", mailoutbox[-1].body)[0]

    return ask_for_a_code


def test_a_code_signs_in_and_proves_the_address(ask, client):
    code = ask("Ana@Example.com ")
    assert proved_addresses(User.objects.get(email=ANA)) == []
    response = client.post("/sign-in/code/", {"code": f" {code[:3]} {code[3:]}"}, follow=True)
    assert response.redirect_chain[-1][0] == "/me/"
    assert proved_addresses(User.objects.get(email=ANA)) == [ANA]


def test_a_mistyped_address_can_be_corrected(ask, client):
    ask("ana@exampel.com")
    assert "Send me a code" in client.get("/sign-in/").text
    assert ANA in client.post("/sign-in/code/", {"code": ask()}, follow=True).text
    assert client.get("/sign-in/").url == "/signed-in/"


def test_staff_land_on_their_venues(ask, client):
    response = client.post("/sign-in/code/", {"code": ask("host@example.com")}, follow=True)
    assert "The Tap Room" in response.text


def test_three_wrong_codes_end_the_attempt(ask, client):
    code = ask()
    assert "That is not the code" in client.post("/sign-in/code/", {"code": "x"}).text
    client.post("/sign-in/code/", {"code": "x"})
    assert "Too many tries" in client.post("/sign-in/code/", {"code": "x"}, follow=True).text
    client.post("/sign-in/code/", {"code": code})
    assert client.get("/me/").status_code == 302


def test_a_code_expires(ask, client):
    code = ask()
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        client.post("/sign-in/code/", {"code": code})
    assert client.get("/me/").status_code == 302


def test_one_address_is_limited_but_a_room_on_one_wifi_is_not(ask, client, mailoutbox):
    for email in [ANA] * 3 + [f"player{number}@example.com" for number in range(30)]:
        ask(email)
    assert "Too many tries" in client.post("/sign-in/", {"email": ANA}).text
    assert len(mailoutbox) == 33


def test_a_token_is_stored_only_as_a_hash(cast, client):
    secret = issue_token(cast.host.user)
    assert secret not in str(list(Token.objects.values()))
    path = f"/api/v1/events/{cast.event().pk}/bookings/"
    assert client.get(path, headers={"Authorization": f"Bearer {secret}"}).status_code == 200
    assert client.get(path, headers={"Authorization": f"Bearer {secret}x"}).status_code == 401
