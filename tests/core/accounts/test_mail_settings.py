import pytest
from aiosmtpd.smtp import AuthResult

from bookings.reservations.booking import book
from core.mail.models import MailServer
from core.outbox.runner import run_due
from tests import mail_server
from tests.cast import party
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
    assert says in cast.owner.sends(PAGE, {**FIELDS, "port": server.port, **wrong})
    assert not MailServer.objects.exists()


def test_only_the_sites_owner_may(cast, server):
    assert cast.outsider.browser.post(PAGE, {**FIELDS, "port": server.port}).status_code == 403
    assert server.envelopes == []
