import ssl
import subprocess
from datetime import timedelta
from io import StringIO

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.management import call_command

from bookings.reservations.booking import book
from core.crypto import encrypt
from core.mail.models import MailServer
from core.outbox.runner import run_due
from tests import mail_server
from tests.cast import Person, party
from tests.running_site import free_port

PAGE = "/manage/mail/"
FIELDS = {
    "host": "127.0.0.1",
    "security": "none",
    "username": "club",
    "password": "open sesame",
    "sender": "club@example.com",
    "to": "me@example.com",
}


@pytest.fixture
def server(cast, settings):
    settings.EMAIL_BACKEND = "core.mail.delivery.Backend"
    cast.owner.user.is_site_owner = True
    cast.owner.user.save()

    def check(_server, _session, _envelope, _mechanism, login):
        return AuthResult(success=login.password == b"open sesame", handled=False)

    with mail_server.MailServer(authenticator=check, auth_require_tls=False) as server:
        yield server


def test_a_test_is_sent_and_then_all_mail_goes_that_way(cast, server):
    assert "took a test" in cast.owner.sends(PAGE, FIELDS, port=server.port)
    book(cast.event(), party("Ana"))
    run_due()
    assert [(each.mail_from, each.rcpt_tos) for each in server.envelopes] == [
        ("club@example.com", ["me@example.com"]),
        ("club@example.com", ["ana@example.com"]),
    ]


def test_the_password_is_neither_shown_nor_stored_in_the_clear_nor_asked_for_again(cast, server):
    page = cast.owner.sends(PAGE, FIELDS, port=server.port)
    assert "sesame" not in page + str(MailServer.objects.values().get())
    assert "took a test" in cast.owner.sends(PAGE, FIELDS, port=server.port, password="")


@pytest.mark.parametrize(
    ("wrong", "says"),
    [
        ({"password": "no"}, "did not accept this name and password"),
        ({"security": "starttls"}, "does not talk this way"),
        ({"port": free_port}, "Nothing answered"),
        ({"host": "smtp://127.0.0.1"}, "only the server’s name"),
    ],
)
def test_what_does_not_work_is_explained_and_not_saved(cast, server, wrong, says):
    wrong = {name: value() if callable(value) else value for name, value in wrong.items()}
    page = cast.owner.sends(PAGE, {**FIELDS, "port": server.port, **wrong})
    assert (says in page, "Errno" in page, "b&#x27;" in page) == (True, False, False)
    assert not MailServer.objects.exists()


def test_only_the_sites_owner_may(cast, server):
    assert cast.outsider.browser.post(PAGE, {**FIELDS, "port": server.port}).status_code == 403
    assert server.envelopes == []


def test_a_bad_certificate_is_named(cast, server, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    making = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=elsewhere"]
    subprocess.run([*making, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    with mail_server.MailServer(tls_context=context) as secure:
        page = cast.owner.sends(PAGE, FIELDS, port=secure.port, security="starttls")
    assert "certificate is not trusted" in page


@pytest.mark.parametrize(
    ("refusal", "tries", "is_a_bad_address", "is_a_failed_job"),
    [
        ("550 5.1.1 No such mailbox", 1, True, False),
        ("554 5.7.1 Relay access denied", 1, False, True),
        ("450 4.2.0 Try again later", 3, False, True),
    ],
)
def test_a_permanent_refusal_is_tried_once_and_shown_to_staff(
    cast, server, clock, refusal, tries, is_a_bad_address, is_a_failed_job
):
    cast.owner.sends(PAGE, FIELDS, port=server.port)
    server.refused, server.refusal = {"ana@example.com"}, refusal
    event = book(cast.event(), party("Ana")).event
    for _each in range(3):
        run_due()
        clock.shift(timedelta(minutes=1))
    bookings = f"/manage/e/{event.pk}/bookings/"
    assert server.refusals == tries
    assert ("Bad address" in cast.host.sees(bookings)) == is_a_bad_address
    assert (refusal in cast.host.sees("/manage/v/tap-room/")) == is_a_failed_job
    server.refused = set()
    book(cast.event(), party("Ana"))
    run_due()
    assert "Bad address" not in cast.host.sees(bookings)


def test_an_owner_whose_mail_password_has_stopped_working_gets_back_in(cast, server):
    cast.owner.sends(PAGE, FIELDS, port=server.port)
    MailServer.objects.update(sealed_password=encrypt("no longer"))
    book(cast.event(), party("Ana"))
    her = Person()
    assert "We are sending" in her.sends("/sign-in/", email="owner@example.com")
    run_due()
    page = her.sees("/sign-in/code/")
    assert ("We have sent" in page, "headtable sign_in owner@example.com" in page) == (False, True)
    call_command("sign_in", "Owner@example.com", stdout=(printed := StringIO()), stderr=StringIO())
    link = "/" + printed.getvalue().strip().split("/", 3)[3]
    her.sends(link)
    assert Person().browser.post(link).status_code == 410
    assert "Mail is not going out" in her.sees("/manage/")
    assert "did not accept this name and password" in her.sees(PAGE)
    assert "took a test" in her.sends(PAGE, FIELDS, port=server.port)
    run_due()
    assert ["ana@example.com"] in [each.rcpt_tos for each in server.envelopes]
