import pytest

from tests.journeys.room import Room
from tests.mail_server import MailServer
from tests.names import NAMES, email_of
from tests.running_site import eventually

pytestmark = pytest.mark.embedded


def tickets_sent(server):
    return sorted(each["To"] for each in server.mails() if "Your ticket" in each["Subject"])


def test_mail_waits_for_a_server_that_is_down_and_one_bad_address_stops_no_other(start_site):
    server = MailServer()
    server.refused = {email_of(NAMES[0])}
    site = start_site("--no-sample", env={"EMAIL_URL": server.url})
    Room(site, 4)
    eventually(lambda: site.output.count("ConnectionRefusedError") >= 4)
    with server:
        eventually(lambda: "SMTPRecipientsRefused" in site.output and len(server.envelopes) >= 3)
        assert tickets_sent(server) == sorted(map(email_of, NAMES[1:4]))
    assert "@example.com" not in site.output


def test_a_slow_mail_server_holds_up_no_timer_and_no_prize(start_site, mail_server):
    site = start_site("--no-sample", env={"EMAIL_URL": mail_server.url})
    mail_server.is_stalling = True
    room = Room(site, 4).start()
    eventually(lambda: mail_server.stalled >= 2)  # Both workers.
    room.staff("PUT", f"{room.path}night/clock/", {"round": 1, "timer": 1, "countdown": None})
    room.enter(1, type="tally", score="two", team=1)
    eventually(lambda: room.night["bell"])
    room.finish()
    eventually(lambda: room.staff("GET", f"{room.path}awards/")["results"])
    assert mail_server.envelopes == []
    mail_server.is_stalling = False
    eventually(lambda: len(tickets_sent(mail_server)) >= 4)
    assert tickets_sent(mail_server) == sorted(map(email_of, NAMES[:4]))
