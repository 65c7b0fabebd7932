"""Provide a fixed cast of people, and short ways to set a scene."""

import re
from dataclasses import replace
from datetime import timedelta
from functools import cached_property
from uuid import uuid4

from django.apps import apps
from django.test import Client
from django.utils import timezone

from bookings.events.models import Status
from bookings.events.plan import Plan
from bookings.events.planning import plan_event
from bookings.reservations.booking import book
from bookings.reservations.party import Party
from core.accounts.models import Token, User
from core.accounts.tokens import issue_token
from core.outbox.runner import run_due
from core.venues.models import Membership, Role, Venue
from core.venues.opening import open_venue
from games.nights.hosting.rounds import finish_night, next_round
from games.nights.hosting.rule_changes import choose_rules
from games.nights.hosting.starting import Players, start_night
from games.nights.house import House
from games.nights.play.scoring import enter_tap
from games.nights.play.taps import Tap
from games.nights.storage.queries import nights
from games.nights.storage.seats import load_seatings
from games.rules.presets import read_rules
from tests.games.rules.dice_words import entry
from tests.names import email_of, name_of

ASKED = re.compile(r'name="confirmed"\s+value="(\w+)"')


def party(name, seats=1):
    return Party(name, email_of(name), ("",) * (seats - 1))


def statuses(*bookings):
    """Return the bookings' current statuses, in one string."""
    return " ".join(type(each).objects.get(pk=each.pk).status for each in bookings)


def everything():
    """Return every stored row, except those for sign-ins."""
    ours = (each for each in apps.get_models() if each._meta.app_label != "sessions")
    return {each: list(each.objects.order_by("pk").values()) for each in ours if each is not Token}


class Person:
    """A person uses the site, through its pages or its API. With no user, she is nobody."""

    def __init__(self, user=None, **token):
        self.user, self.token = user, token

    @cached_property
    def browser(self):
        client = Client()
        if self.user:
            client.force_login(self.user)
        return client

    @cached_property
    def _api(self):
        return Client(
            headers={"Authorization": f"Bearer {issue_token(self.user, **self.token)}"}
            if self.user
            else {}
        )

    def api(self, method, path, body=None, **options):
        send = getattr(self._api, method.lower())
        data = {} if body is None else {"data": body, "content_type": "application/json"}
        return send(f"/api/v1/{path}", **data, **options)

    def sends(self, path, fields=None, **more):
        """Submit a form, and return the text of the page that follows."""
        return self.browser.post(path, {**(fields or {}), **more}, follow=True).text

    def confirms(self, path, fields=None, **more):
        """Submit a form that must ask first, say yes, and return the page that follows."""
        asked = ASKED.search(self.sends(path, fields, **more))
        assert asked, "The page asked no question."
        return self.sends(path, fields, **more, confirmed=asked[1])

    def sees(self, path):
        return self.browser.get(path, follow=True).text

    def get(self, path):
        return self.api("GET", path)

    def post(self, path, body=None, **options):
        return self.api("POST", path, body or {}, **options)


class Cast:
    """The cast holds the people whom tests act as.

    They are The Tap Room's owner, manager and host; an outsider, who owns another venue; and
    nobody.
    """

    def __init__(self):
        self.owner, self.venue = self._open("owner", "The Tap Room", "tap-room")
        self.outsider, self.other_venue = self._open("outsider", "Elsewhere", "elsewhere")
        self.manager, self.host = self._hire(Role.MANAGER), self._hire(Role.HOST)
        self.nobody = Person()

    def _open(self, who, name, slug):
        user = User.objects.create(email=f"{who}@example.com", may_open_venues=True)
        venue = Venue(name=name, slug=slug, time_zone="America/Chicago", currency="USD")
        return Person(user), open_venue(venue, by=user)

    def _hire(self, role):
        user = User.objects.for_email(f"{role}@example.com")
        Membership.objects.create(venue=self.venue, user=user, role=role)
        return Person(user)

    def event(
        self, seats=12, booked=0, status=Status.PUBLISHED, starts_at=None, venue=None, **more
    ):
        starts_at = starts_at or timezone.now() + timedelta(days=7)
        event = plan_event(
            venue or self.venue, Plan("Tuesday bunco", starts_at, seats, status, **more)
        )
        for name in map(name_of, range(booked)):
            book(event, Party(name, email_of(name)), by_staff=True)
        return event

    def night(self, players=8, preset="bar", starts_at=None, venue=None, prizes=None, **settings):
        event = self.event(players, players, starts_at=starts_at, venue=venue)
        preset, rules = read_rules({"preset": preset, **settings})
        house = replace(House.from_preset(preset, event.venue.currency), rules=rules)
        choose_rules(event, replace(house, prizes=prizes or house.prizes))
        return Game(start_night(event, Players.BOOKED))


class Game:
    """A game drives a night in play through the site's actions."""

    def __init__(self, night):
        self.id, self.event = night.pk, night.event
        self.path = f"events/{night.pk}/night/"

    @property
    def night(self):
        return nights().get(pk=self.id)

    def table(self, number):
        return self.night.tables.get(number=number)

    def table_path(self, number):
        return f"tables/{self.table(number).key}/"

    def name_at(self, table, seat):
        return self.entrant(table, seat).name

    def entrant(self, table, seat):
        return self.night.round.seats.get(table=table, number=seat).entrant

    def round(self, number):
        return self.night.rounds.exclude(status="dropped").get(number=number)

    def seats(self):
        return load_seatings([self.night.round])[0]

    def press(self, person, step, round_=None, **fields):
        """Press a button on the console, and return the page that follows."""
        path = f"/manage/round/{(round_ or self.night.round).pk}/step/"
        return person.browser.post(path, {"step": step, **fields}, follow=True).text

    def at_table(self, person, round_, number, step, **fields):
        """Press a button for one table. Every late entry is listed, and by default ticked."""
        path = f"/manage/round/{round_.pk}/table/{number}/step/"
        late = list(round_.late_entries.values_list("pk", flat=True))
        fields = {"listed": late, "ticked": late, **fields}
        return person.browser.post(path, {"step": step, **fields}, follow=True).text

    def send(self, person, number, **entry):
        """Send an entry through the API, for the round in play unless it names another."""
        body = {"id": str(uuid4()), "round": self.night.round.number, **entry}
        return person.post(f"{self.table_path(number)}entries/", body).json()

    def tap(self, number, words):
        """Enter words as in `dice_words.entry`, and give the last one's id."""
        for word in words.split() if isinstance(words, str) else [words]:
            tap = Tap(uuid4(), self.night.round.number, entry(word))
            enter_tap(self.table(number), tap)
        return str(tap.id)

    def play_round(self):
        """Play a round that team 1 wins everywhere, by a bunco from seat 1 at the head table."""
        for number in range(self.night.round.table_count, 1, -1):
            self.tap(number, "two/1")
        self.tap(1, "bunco/1")
        return self

    def next(self):
        next_round(self.night, self.night.round.number)
        return self

    def finish(self):
        finish_night(self.night)
        run_due()
        return self
