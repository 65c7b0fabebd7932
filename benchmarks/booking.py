"""Measure the site when bookings open, and pretix at the same stage in each case."""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from gzip import decompress
from statistics import harmonic_mean

import aiohttp

from benchmarks.figures import MEMORY, Figure, say
from benchmarks.load import browser, fetch, views_a_second
from benchmarks.pretix.peer import Pretix
from benchmarks.rush import SEATS, Way, bookings_a_second, form_with
from benchmarks.seeding import wait_for_jobs
from benchmarks.site import Json, Site, check, machine_cpu_seconds, megabytes
from bookings.reservations.models import Ticket

DESCRIPTION = "Three dice, a bell and **a new partner every round**. Nobody needs to know how. " * 6
LEGS = 4


def measure(site: Site) -> Iterator[Figure]:
    with Pretix(site.pretix, site) if site.pretix else nullcontext() as peer:
        event = site.new_event(SEATS, description=DESCRIPTION)
        asyncio.run(_warm_up(event))
        wait_for_jobs()
        ours, theirs = megabytes(site.processes), peer.idle_megabytes() if peer else None
        yield Figure(MEMORY, ours, theirs, at_most=0.25 if site.is_embedded else 0.5)

        weight = asyncio.run(_first_load(site, event)) / 1000
        yield Figure("Event page’s first load, kB", weight, at_most=60, is_absolute=True)

        before = peer.views_a_second() if peer else 0
        cpu, (ours, lag) = machine_cpu_seconds(), asyncio.run(_views_and_lag(site, event))
        cost = (machine_cpu_seconds() - cpu) / (ours * 8)
        theirs = (before + peer.views_a_second()) / 2 if peer else None
        yield Figure("Event pages a second", ours, theirs, at_least=10)
        ours = asyncio.run(views_a_second(event["url"] + "?unshared", b"Book my seat"))
        yield Figure("The same, each drawn for its visitor", ours, theirs)
        yield Figure("Age of its seat count, s", lag, at_most=2, is_absolute=True)
        yield Figure("CPU for an event page, ms", 1000 * cost)

        cpu, first = machine_cpu_seconds(), rush(site, through_pages)
        cost = (machine_cpu_seconds() - cpu) / SEATS
        ours, theirs = in_turns(site, through_pages, first, peer)
        yield Figure("Bookings a second, through the pages", ours, theirs, at_least=20)
        yield Figure("CPU for a booking and its mail, ms", 1000 * cost)

        ours, theirs = in_turns(site, through_the_api, rush(site, through_the_api), peer)
        yield Figure("Bookings a second, through the API", ours, theirs, at_least=15)
        if peer:
            yield Figure("pretix’s buyers whom an error turned away", peer.errors)


def in_turns(site: Site, way: Way, first: float, peer: Pretix | None) -> tuple[float, float | None]:
    """Return our rate over several rushes, counting the `first`, and pretix's over one.

    One of ours takes seconds and pretix's takes minutes, in which the machine's speed changes. So
    pretix's is cut into legs, and one of ours follows each.
    """
    ours = [first]

    def our_turn() -> None:
        ours.append(rush(site, way))
        say(f"  Head Table: {ours[-1]:.1f} a second")

    theirs = peer.rush(getattr(peer, way.__name__), LEGS, our_turn) if peer else None
    while len(ours) <= LEGS:
        our_turn()
    return harmonic_mean(ours), theirs


def rush(site: Site, way: Way) -> float:
    event, mails = site.new_event(SEATS, description=DESCRIPTION), mails_to_buyers(site)
    rate = asyncio.run(bookings_a_second(partial(way, event)))
    wait_for_jobs()
    check_sold_out(event)
    check(mails_to_buyers(site) - mails == SEATS, "Not everyone who booked got one mail.")
    return rate


def mails_to_buyers(site: Site) -> int:
    """Count them apart from the warning that staff get some minutes after an earlier rush."""
    return sum(bool(re.search(r"\bb\d+@", each["To"])) for each in site.mails())


def check_sold_out(event: Json) -> None:
    sold = Ticket.objects.live().filter(booking__event=event["id"]).count()
    check(sold == SEATS, f"{sold} of {SEATS} seats were sold.")


async def through_pages(event: Json, http: aiohttp.ClientSession, number: int) -> bool:
    """Book through the event's page, its form and the ticket. Return whether she got a seat."""
    page = (await fetch(http, event["url"])).decode()
    if "This night is full" in page:
        return False
    _action, fields = form_with('name="nonce"', page) or ("", {})
    fields |= {"name": f"Buyer {number}", "email": f"b{number}@example.com", "seats": "1"}
    async with http.post(event["url"], data=fields) as response:
        page = await response.text()
    has_a_ticket = response.url.path.startswith("/ticket/") and 'data-status="confirmed"' in page
    check(has_a_ticket or "This night is full" in page, f"{response.status} for a booking.")
    return has_a_ticket


async def through_the_api(event: Json, http: aiohttp.ClientSession, number: int) -> bool:
    url = event["url"].replace("/e/", "/api/v1/events/") + "bookings/"
    party = {"name": f"Buyer {number}", "email": f"b{number}@example.com"}
    async with http.post(url, json=party, headers={"Idempotency-Key": str(number)}) as response:
        answer = await response.json(content_type=None)
    check(response.status == 201 or answer["code"] == "sold_out", str(answer))
    return response.status == 201


async def _warm_up(event: Json) -> None:
    """Make a few bookings, so that every process has loaded what it needs, as on a site in use."""
    for number in range(8):
        async with browser() as http:
            await through_pages(event, http, number)


async def _first_load(site: Site, event: Json) -> int:
    """Return the bytes of the page and its styles, scripts and icon, with their headers."""
    async with browser(auto_decompress=False) as http:

        async def load(url: str) -> tuple[int, bytes]:
            async with http.get(url, raise_for_status=True) as response:
                body, headers = await response.read(), response.raw_headers
            size = len(body) + sum(len(name) + len(value) + 4 for name, value in headers)
            return size, decompress(body) if "Content-Encoding" in response.headers else body

        size, page = await load(event["url"])
        parts = re.findall(r'<(?:link|script|img)\b[^>]*(?:href|src)="(/[^"]+)"', page.decode())
        return size + sum([(await load(site.url + each))[0] for each in parts])


async def _views_and_lag(site: Site, event: Json) -> tuple[float, float]:
    """Measure page views a second, and how long a new booking takes to show.

    In the midst of the views someone books, and looks on until the old count stops showing.
    """

    async def lags() -> float:
        await asyncio.sleep(0.5)
        return max([await lag(number) for number in range(100, 103)])

    async def lag(number: int) -> float:
        async with browser() as http:
            count = re.findall(rb"\s\d+ seats left", await fetch(http, event["url"]))[0]
            await through_the_api(event, http, number)
        booked = last_seen = time.perf_counter()
        while time.perf_counter() - booked < 2.3:
            async with browser() as http:
                asked = time.perf_counter()
                last_seen = asked if count in await fetch(http, event["url"]) else last_seen
        check(last_seen < asked, "The seat count did not change.")
        return last_seen - booked

    return await asyncio.gather(views_a_second(event["url"], b"Book my seat"), lags())
