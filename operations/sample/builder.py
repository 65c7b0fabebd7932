"""Build the sample through the site's own actions, with dice rolled by the rules engine."""

import secrets
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from random import Random
from uuid import uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Event, Status
from bookings.events.plan import Plan
from bookings.events.planning import plan_event
from bookings.reservations.booking import issue_tickets
from bookings.reservations.checkin import check_in, guest_list
from bookings.reservations.models import Booking
from core.players.matching import player_for
from core.players.models import Player
from core.venues.models import Accent, Venue
from games.nights.hosting.rounds import finish_night, next_round
from games.nights.hosting.starting import Players, start_night
from games.nights.house import House
from games.nights.models import Entry, Night
from games.nights.play.scoring import enter_tap
from games.nights.play.taps import Tap
from games.nights.storage.entries import entry_data
from games.prizes.awarding import award_prizes
from games.prizes.host_decisions import roll_off
from games.prizes.models import Award
from games.rules.dice import Outcome
from games.rules.entries import Tally
from games.rules.odds.simulate import play_round
from games.rules.round import Round
from league.leagues.administration import house_league
from league.seasons.models import Season
from league.seasons.planning import save_season

NAMES = [
    "Ana Reyes",
    "Bev Okafor",
    "Carol Lindqvist",
    "Dee Patel",
    "Edie Brennan",
    "Flo Nakamura",
    "Gus Moreau",
    "Hana Kowalski",
    "Ivy Thompson",
    "Jo Castellano",
    "Kit Abernathy",
    "Lou Fitzgerald",
    "Mae Whitlock",
    "Nan Zielinski",
]
PAST_NIGHTS = 6
PLAYERS = 12
WEEK = timedelta(weeks=1)


def build_sample() -> None:
    rng = Random()
    taken = Venue.objects.filter(slug="sample").exists()
    venue = Venue.objects.create(
        name=_("The Lucky Three"),
        slug=f"sample-{secrets.token_hex(3)}" if taken else "sample",
        address=_("21 Sample Street"),
        time_zone="UTC",
        currency="USD",
        accent=Accent.FOREST,
        is_sample=True,
    )
    players = [player_for(venue, name) for name in NAMES]
    evening = datetime.combine(venue.today(), time(19), venue.zone)
    first = evening - PAST_NIGHTS * WEEK
    dates = {"starts_on": first.date(), "ends_on": (evening + 12 * WEEK).date()}
    for week in range(PAST_NIGHTS):
        event = _plan_and_book(
            venue, _("Weekly bunco"), first + week * WEEK, rng.sample(players, PLAYERS)
        )
        _play_through(_check_in_and_start(event), rng)
    save_season(Season(league=house_league(venue), name=_("Sample season"), **dates))
    now = timezone.now().replace(minute=0, second=0, microsecond=0)
    _warm_up(
        _check_in_and_start(_plan_and_book(venue, _("Tonight’s game"), now, players[:PLAYERS]))
    )
    _plan_and_book(venue, _("Next week’s bunco"), evening + WEEK, players[:7])


def _plan_and_book(
    venue: Venue, title: str, starts_at: datetime, players: Sequence[Player]
) -> Event:
    description = _("Never played? You will have it by the second round. Come early for a drink.")
    event = plan_event(venue, Plan(title, starts_at, 16, Status.PUBLISHED, description))
    for player in players:
        issue_tickets(Booking(event=event, name=player.name), [player])
    return event


def _check_in_and_start(event: Event) -> Night:
    check_in(guest_list(event))
    return start_night(event, Players.CHECKED_IN)


def _play_through(night: Night, rng: Random) -> None:
    rules = House.stored(night.rules).rules
    tables = {table.number: table for table in night.tables.all()}
    for number in range(1, rules.rounds + 1):
        Entry.objects.bulk_create(
            Entry(round=night.round, table=tables.get(line.table or 0), data=entry_data(line))
            for line in play_round(Round.begin(rules, number, sorted(tables)), rng).lines
        )
        night = next_round(night, number) if number < rules.rounds else finish_night(night)
    award_prizes(night)
    for award in night.awards.filter(status=Award.Status.TIED):
        roll_off(award, by=None)


def _warm_up(night: Night) -> None:
    """Give the lower tables a leader, so that one person at the head table can finish the round."""
    for table in night.tables.filter(number__gt=1):
        leader = table.number % 2 + 1
        taps = [Tally(Outcome.TWO, leader)] * table.number + [Tally(Outcome.ONE, 3 - leader)] * 3
        for tally in taps:
            enter_tap(table, Tap(uuid4(), 1, tally))
