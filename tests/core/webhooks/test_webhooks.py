"""Test webhooks with a fake resolver.

Whatever address passes the check, the connection is made to loopback.
"""

import socket
import time
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
from django.utils.http import http_date
from standardwebhooks import Webhook

from bookings.reservations.booking import book, cancel
from core.crypto import decrypt
from core.outbox.runner import run_due
from core.webhooks import posting
from core.webhooks.models import Delivery
from tests.cast import party

PAGE, PUBLIC = "/manage/v/tap-room/webhooks/", "93.184.216.34"


@pytest.fixture
def net(monkeypatch):
    net = SimpleNamespace(addresses=[PUBLIC], dialled=[], calls=[], status=204, retry_after=None)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            net.calls.append(
                (self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers))
            )
            self.send_response(net.status)
            self.send_header("Location", f"http://127.0.0.1:{self.server.server_port}/inside")
            if net.retry_after:
                self.send_header("Retry-After", net.retry_after)
            self.end_headers()

        def log_message(self, *_):
            pass

    def dial(address, timeout):
        net.dialled.append(address)
        return socket.create_connection(server.server_address, timeout)

    monkeypatch.setattr(
        posting,
        "getaddrinfo",
        lambda _name, port, **_: [(0, 0, 0, "", (each, port)) for each in net.addresses],
    )
    monkeypatch.setattr(posting, "create_connection", dial)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.02]).start()
        yield net
        server.shutdown()


def add(cast, url="http://hooks.example.com/in?a=1"):
    return cast.owner.sends(PAGE, add="", url=url)


def test_bookings_nights_and_awards_arrive_signed_and_name_nobody(cast, net):
    add(cast)
    cancel(book(cast.event(), party("Ana")))
    cast.event(booked=1, venue=cast.other_venue)
    cast.night(players=2).play_round().finish()
    check = Webhook(decrypt(cast.venue.endpoints.get().sealed_secret))
    messages = [check.verify(*call) for call in net.calls]
    assert [(each["type"], each["data"].get("status")) for each in messages[:2]] == [
        ("booking.created", "confirmed"),
        ("booking.updated", "cancelled"),
    ]
    assert [each["type"] for each in messages[4:]] == [
        "night.finished",
        "award.given",
        "award.given",
    ]
    assert (set(net.dialled), net.calls[0][1]["Host"], "Ana" in str(net.calls)) == (
        {(PUBLIC, 80)},
        "hooks.example.com",
        False,
    )


@pytest.mark.parametrize(("status", "says"), [(500, "It answered 500"), (307, "not followed")])
def test_a_failure_is_logged_and_tried_again_with_the_same_id(cast, net, clock, status, says):
    add(cast)
    net.status = status
    book(cast.event(), party("Ana"))
    run_due()
    assert (says in cast.owner.sees(PAGE), len(net.calls)) == (True, 1)
    net.status = 200
    clock.shift(10)
    run_due()
    assert len({headers["webhook-id"] for _body, headers in net.calls}) == 1
    assert list(Delivery.objects.values_list("attempts", "delivered")) == [(2, True)]


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "192.168.0.9",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fe80::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ],
)
def test_a_private_address_is_refused_when_added_and_after_the_name_is_repointed(
    cast, net, address
):
    add(cast)
    net.addresses = [PUBLIC, address]
    assert "private or local" in add(cast, "https://other.example.com/")
    book(cast.event(), party("Ana"))
    run_due()
    assert ("private or local" in Delivery.objects.get().answer, net.dialled) == (True, [])


def test_through_the_api(cast, net):
    made = cast.owner.post("venues/tap-room/webhooks/", {"url": "http://hooks.invalid/"}).json()
    path = f"webhooks/{made['id']}/"
    cast.owner.post(f"{path}deliveries/")
    run_due()
    assert Webhook(made["secret"]).verify(*net.calls[0])["type"] == "test"
    assert cast.owner.get(f"{path}deliveries/").json()["results"][0]["delivered"] is True
    assert "secret" not in cast.owner.get("venues/tap-room/webhooks/").json()["results"][0]
    cast.owner.api("DELETE", path)
    net.addresses = ["10.0.0.1"]
    assert cast.owner.post("venues/tap-room/webhooks/", {"url": made["url"]}).status_code == 400
    assert not cast.venue.endpoints.exists()


@pytest.mark.parametrize("as_a_date", [False, True])
def test_retry_after_holds_back_every_message_to_that_address(cast, net, clock, as_a_date):
    add(cast)
    net.status, net.retry_after = 503, http_date(time.time() + 600) if as_a_date else "600"
    cast.event(booked=3)
    for seconds in (0, 590):
        clock.shift(seconds)
        run_due()
    assert len(net.calls) == 1
    net.status = 200
    clock.shift(11)
    run_due()
    assert (len(net.calls), Delivery.objects.filter(delivered=False).count()) == (4, 0)


def test_a_410_pauses_the_address_until_the_owner_resumes_it(cast, net, clock, mailoutbox):
    add(cast)
    net.status = 410
    event = cast.event(booked=2)
    run_due()
    book(event, party("Zed"))
    clock.shift(timedelta(days=1))
    run_due()
    assert len(net.calls) == 1
    assert [each.to for each in mailoutbox if "paused" in each.subject] == [["owner@example.com"]]
    assert "This was paused" in cast.owner.sees(PAGE)
    net.status = 200
    for _twice in range(2):
        cast.owner.sends(PAGE, resume="", endpoint=cast.venue.endpoints.get().pk)
    run_due()
    assert (len(net.calls), Delivery.objects.filter(delivered=False).count()) == (4, 0)


def test_an_address_that_fails_for_three_days_is_tried_ten_times_and_paused(cast, net, clock):
    add(cast)
    net.status = 500
    cast.event(booked=1)
    paused = []
    for _each in range(3 * 24 + 9):
        run_due()
        paused.append(bool(cast.venue.endpoints.get().paused_at))
        clock.shift(timedelta(hours=1))
    assert (len(net.calls), paused[2 * 24], paused[-1]) == (10, False, True)
