"""Simulate people who book and tables that score, each retrying until answered, as phones do."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import uuid4

import httpx

from tests.journeys.room import Room
from tests.running_site import PATIENCE, eventually

SEATS, PEOPLE, TAPS = 40, 60, 15


class Traffic:
    """Traffic is a rush for one event, while another is in mid-round."""

    def __init__(self, site):
        self.site, self.room = site, Room(site, 16).start()
        plan = {"title": "Gala", "starts_at": "2090-08-01T19:00Z", "published": True}
        event = self.room.staff(
            "POST", f"venues/{self.room.slug}/events/", {**plan, "seats": SEATS}
        )
        self.bookings = f"events/{event['id']}/bookings/"
        self.told, self.setbacks = {}, Counter()
        self.tables = self.room.night["tables"][1:]

    def start(self):
        self._pool = ThreadPoolExecutor(8)
        self._work = [self._pool.submit(self._score, each) for each in self.tables]
        self._work += [self._pool.submit(self._book, number) for number in range(PEOPLE)]
        return self

    def once_under_way(self):
        eventually(lambda: len(self.told) >= 5)
        return self

    def finish(self):
        """Wait for the traffic to end, and check that whatever was acknowledged is stored once."""
        self._pool.shutdown()
        for each in self._work:
            each.result()
        stored = self.room.staff("GET", self.bookings)["results"]
        assert {each["email"]: (each["id"], each["status"]) for each in stored} == self.told
        assert Counter(each["status"] for each in stored) == {
            "confirmed": SEATS,
            "waiting": PEOPLE - SEATS,
        }
        scores = [each["score"] for each in self.room.night["tables"][1:]]
        assert scores == [[TAPS, 0]] * len(self.tables)
        return self

    def mail_counts(self):
        """Wait until everyone has had a mail, and then count the people by how many they got."""

        def counts():
            mails = Counter(each["To"] for each in self.site.mails() if "Gala" in each["Subject"])
            return mails.keys() == self.told.keys() and mails

        return Counter(eventually(counts).values())

    def _book(self, number):
        party = {"name": f"Player {number}", "email": f"p{number}@example.com", "waitlist": True}
        booking = self._send(self.bookings, party, {"Idempotency-Key": str(number)})
        self.told[party["email"]] = booking["id"], booking["status"]

    def _score(self, table):
        for _ in range(TAPS):
            tap = {"id": str(uuid4()), "round": 1, "type": "tally", "score": "one", "team": 1}
            self._send(f"tables/{table['key']}/entries/", tap)

    def _send(self, path, body, headers=None):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            setback = "no answer"
            with suppress(httpx.TransportError):
                response = self.site.http.post(f"/api/v1/{path}", json=body, headers=headers)
                if response.is_success:
                    return response.json()
                assert response.status_code == 503, response.text
                setback = response.json()["code"]
            self.setbacks[setback] += 1
            time.sleep(0.2)
        raise AssertionError("It never went through.")
