"""Send 600 people after 400 seats, at either site."""

import re
import time
from collections.abc import Awaitable, Callable
from html import unescape
from typing import Any, NamedTuple

import aiohttp

from benchmarks.load import browser, in_lanes
from benchmarks.site import Json, check

PEOPLE, SEATS = 600, 400
Buyer = Callable[[aiohttp.ClientSession, int], Awaitable[bool]]  # True if she got a seat.
Way = Callable[[Json, aiohttp.ClientSession, int], Awaitable[bool]]  # The same, for any event.


class Leg(NamedTuple):
    booked: int
    seconds: float  # Until the last of them was.


async def bookings_a_second(buy: Buyer, **browser_options: Any) -> float:
    """Return the bookings made a second, from the first request to the last seat."""
    rush = await send_people(buy, range(PEOPLE), **browser_options)
    check(rush.booked == SEATS, f"{rush.booked} people were told that they have a seat.")
    return SEATS / rush.seconds


def legs_of_a_rush(count: int) -> list[range]:
    """Split the people into groups that each buy as many seats. The last has those who get none."""
    starts = range(0, SEATS, SEATS // count)
    return [range(start, end) for start, end in zip(starts, [*starts[1:], PEOPLE], strict=True)]


async def send_people(buy: Buyer, people: range, **browser_options: Any) -> Leg:
    """Have these people try to book, each with a browser of her own."""
    began, booked_at = time.perf_counter(), []

    async def person(number: int) -> None:
        async with browser(**browser_options) as http:
            if await buy(http, number):
                booked_at.append(time.perf_counter())

    await in_lanes(people, person)
    return Leg(len(booked_at), max(booked_at, default=began) - began)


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
