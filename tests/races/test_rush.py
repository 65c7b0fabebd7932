"""Test a real site, with real workers, when booking opens."""

import asyncio
from collections import Counter

import httpx

from tests.running_site import eventually

PEOPLE, SEATS = 600, 400


async def rush(url):
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(limits=limits, timeout=240, trust_env=False) as client:
        parties = (
            {"name": f"Player {n}", "email": f"p{n}@example.com", "waitlist": True}
            for n in range(PEOPLE)
        )
        return await asyncio.gather(*(client.post(url, json=each) for each in parties))


def test_600_people_at_once_for_400_seats(start_site, mail_server):
    settings = {"EMAIL_URL": mail_server.url, "HEADTABLE_RATE_LIMITS": "off"}
    site = start_site("--no-sample", env=settings)
    staff = site.staff()
    staff(
        "POST", "venues/", {"name": "Hall", "slug": "hall", "time_zone": "UTC", "currency": "USD"}
    )
    plan = {"title": "Gala", "starts_at": "2090-07-01T19:00Z", "seats": SEATS, "published": True}
    event = staff("POST", "venues/hall/events/", plan)

    answers = asyncio.run(rush(f"{site.url}/api/v1/events/{event['id']}/bookings/"))

    assert Counter(each.status_code for each in answers) == {201: PEOPLE}
    told = {each.json()["email"]: each.json()["status"] for each in answers}
    assert Counter(told.values()) == {"confirmed": SEATS, "waiting": PEOPLE - SEATS}
    assert site.api("GET", f"events/{event['id']}/")["seats_left"] == 0
    for count in range(100, PEOPLE + 1, 100):
        eventually(lambda count=count: len(mail_server.envelopes) >= count)
    # Jobs run in order, so any mail that was to come twice has come before this one.
    staff(
        "POST",
        f"events/{event['id']}/bookings/",
        {"name": "Z", "email": "z@example.com", "waitlist": True},
    )
    eventually(lambda: mail_server.envelopes[-1].rcpt_tos == ["z@example.com"])
    subjects = {"confirmed": "Your ticket for Gala", "waiting": "You are on the waitlist for Gala"}
    assert sorted((each["To"], each["Subject"]) for each in mail_server.mails()[:-1]) == sorted(
        (email, f"{subjects[status]} (Jul 1)") for email, status in told.items()
    )
    assert "Traceback" not in site.output
