"""Compare the site's speed after ten years of a weekly night with its speed after one."""

import asyncio
import re
import time
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from random import Random
from statistics import median
from uuid import UUID

from allauth.account.models import EmailAddress
from django.db import transaction

from benchmarks.figures import Figure, say
from benchmarks.load import browser, fetch, timed
from benchmarks.seeding import analyze_database, session_of
from benchmarks.site import Site, check
from bookings.events.models import Event
from core.accounts.models import User
from core.players.matching import player_for
from core.players.models import Player
from games.nights.hosting.starting import enroll, prepare_night
from games.nights.models import Card, Night
from games.rules import cards
from league.history.models import Summary
from league.history.summaries import store_summaries
from league.seasons.models import Standing
from league.seasons.standings import recompute

REGULARS, AT_A_NIGHT, ROUNDS = 60, 24, 18
TURNS = 15


def measure(site: Site) -> Iterator[Figure]:
    seasons = {nights: _season(site, nights) for nights in (520, 52)}
    analyze_database()
    took: dict[int, list[float]] = {nights: [] for nights in seasons}
    for nights, season_id in [*seasons.items()] * TURNS:
        began = time.perf_counter()
        recompute(season_id)
        took[nights].append(1000 * (time.perf_counter() - began))
        counted = Standing.objects.filter(season=UUID(season_id)).values_list("nights", flat=True)
        check(sum(counted) == nights * AT_A_NIGHT, "The table does not count every card.")
    yield Figure(
        "A season of 520 nights, against 52, ms", median(took[520]), median(took[52]), at_most=12
    )

    sessions = {nights: session_of(_email(nights)) for nights in seasons}
    long, short = asyncio.run(_history_pages(site, sessions))
    yield Figure("A history of 520 nights, against 52, ms", long, short, at_most=2)


def _email(nights: int) -> str:
    return f"came-{nights}-times@example.com"


def _season(site: Site, nights: int) -> str:
    """Build a season of nights, in which one player never misses a night."""
    venue = Event.objects.get(pk=site.new_event(AT_A_NIGHT)["id"]).venue
    her = player_for(venue, "Ana Reyes", _email(nights))
    EmailAddress.objects.create(
        user=User.objects.for_email(her.email), email=her.email, verified=True
    )
    others, dice = [player_for(venue, f"Player {n}") for n in range(REGULARS - 1)], Random(nights)
    for week in range(nights):
        starts_at = datetime(2010, 1, 5, 19, tzinfo=UTC) + timedelta(weeks=week)
        event = Event.objects.create(
            venue=venue, title="Bunco", starts_at=starts_at, seats=AT_A_NIGHT
        )
        _play(event, [her, *dice.sample(others, AT_A_NIGHT - 1)], dice)
        if week % 130 == 129:
            say(f"  Night {week + 1} of {nights}")
    dates = {"starts_on": str(date(2010, 1, 1)), "ends_on": str(date(2019, 12, 31))}
    return str(site.host("POST", f"venues/{venue.slug}/seasons/", {"name": "All", **dates})["id"])


@transaction.atomic
def _play(event: Event, players: list[Player], dice: Random) -> None:
    """Store a finished night, with a card for everyone.

    The regular player's summary also has each round and partner, as on phones.
    """
    night = prepare_night(event)
    night.status, night.played_on = Night.Status.FINISHED, event.starts_at.date()
    night.save()
    rounds = [dice.choices("WL", k=ROUNDS) for _ in players]
    Card.objects.bulk_create(
        Card(
            entrant=entrant,
            **asdict(cards.Card(each.count("W"), each.count("L"), dice.randrange(3))),
        )
        for entrant, each in zip(enroll(night, players), rounds, strict=True)
    )
    store_summaries(night.pk)
    partners: dict[str, list[int]] = {}
    for result in rounds[0]:
        together = partners.setdefault(str(dice.choice(players[1:]).pk), [0, 0])
        together[:] = together[0] + 1, together[1] + (result == "W")
    hers = Summary.objects.filter(night=night, player=players[0])
    hers.update(results="".join(rounds[0]), partners=partners, rated_buncos=1, expected_buncos=0.9)


async def _history_pages(site: Site, sessions: dict[int, dict[str, str]]) -> list[float]:
    took: dict[int, list[float]] = {nights: [] for nights in sessions}
    for nights, cookies in [*sessions.items()] * TURNS * 2:
        async with browser(cookies=cookies) as http:
            page = await fetch(http, f"{site.url}/me/")
            heading = rf"<h2>\s*{nights} nights played\s*</h2>"
            check(bool(re.search(heading, page.decode())), "Her page does not count her nights.")
            took[nights].append(await timed(fetch(http, f"{site.url}/me/")))
    return [median(each) for each in took.values()]
