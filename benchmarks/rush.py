"""Send 600 people after 400 seats, at either site."""

import re
import time
from collections.abc import Awaitable, Callable
from html import unescape

import aiohttp

from benchmarks.figures import say
from benchmarks.load import browser, in_lanes
from benchmarks.site import Json, check

PEOPLE, SEATS = 600, 400
Buyer = Callable[[aiohttp.ClientSession, int], Awaitable[bool]]  # True if she got a seat.
Way = Callable[[Json, aiohttp.ClientSession, int], Awaitable[bool]]  # The same, for any event.


async def bookings_a_second(buy: Buyer) -> float:
    """Return the bookings made a second, from the first request to the last seat.

    Each person has a browser of her own.
    """
    began, booked_at = time.perf_counter(), []

    async def person(number: int) -> None:
        async with browser() as http:
            if await buy(http, number):
                booked_at.append(time.perf_counter())
        if number % 150 == 149:
            say(f"  {number + 1} of {PEOPLE} people")

    await in_lanes(range(PEOPLE), person)
    check(len(booked_at) == SEATS, f"{len(booked_at)} people were told that they have a seat.")
    return SEATS / (booked_at[-1] - began)


def form_with(mark: str, page: str) -> tuple[str, dict[str, str]] | None:
    """Return the action and inputs of the first form whose markup has `mark`."""
    for form in re.findall(r"<form\b.*?</form>", page, re.DOTALL):
        if mark in form:
            opening, *inputs = map(_attributes, re.findall(r"<(?:form|input)\b[^>]*>", form))
            typed = [each for each in inputs if each.get("type") not in ("checkbox", "radio")]
            values = {each["name"]: each.get("value", "") for each in typed if "name" in each}
            return opening.get("action", ""), values
    return None


def _attributes(tag: str) -> dict[str, str]:
    return {name: unescape(value) for name, value in re.findall(r'([\w-]+)="([^"]*)"', tag)}
