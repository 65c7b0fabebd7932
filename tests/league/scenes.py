"""These helpers set a league's scene in few words."""

import re
from datetime import UTC, datetime

from allauth.account.models import EmailAddress

from core.accounts.models import User
from core.outbox.runner import run_due
from core.players.matching import player_for
from games.nights.models import Night
from games.paper.card_entry import key_in
from games.rules.cards import Card
from league.leagues.administration import create_league, house_league, invite_venue, join
from tests.cast import Person
from tests.names import email_of

YEAR = {"name": "2026", "starts_on": "2026-01-01", "ends_on": "2026-12-31"}


def signed_in(email, proved=True):
    user = User.objects.for_email(email)
    EmailAddress.objects.get_or_create(user=user, email=email, verified=proved)
    return Person(user)


def player(venue, name):
    """Return the player with this name. A name in capitals is a walk-in, who has no address."""
    known = venue.players.filter(name=name).first()
    return known or player_for(venue, name, "" if name.isupper() else email_of(name))


def play(cast, day, cards, venue=None, jobs=True):
    """Play a night on paper in 2026.

    `cards` is as in "Ana 4-2 1, Bo 2-4": wins, losses and buncos.
    """
    venue, by_player = venue or cast.venue, {}
    for text in cards.split(", "):
        words = text.split()
        buncos = int(words.pop()) if words[-1].isdigit() else 0
        record = map(int, words.pop().split("-"))
        by_player[player(venue, " ".join(words))] = Card(*record, buncos)
    starts_at = datetime.fromisoformat(f"2026-{day}T20:00").replace(tzinfo=UTC)
    event = cast.event(starts_at=starts_at, venue=venue)
    key_in(event, by_player, None, by=cast.owner.user)
    if jobs:
        run_due()
    return Night.objects.get(event=event)


def two_venue_league(cast):
    """Make a league of The Tap Room and Elsewhere, with an admin on the staff of neither."""
    league = create_league(cast.venue, "City League", by=cast.owner.user)
    invite_venue(league, cast.other_venue, by=cast.owner.user)
    join(league, cast.other_venue, by=cast.outsider.user)
    admin = signed_in("admin@example.com")
    league.admins.add(admin.user)
    return league, admin


class Season:
    """This drives a season through the API, as the person who starts it."""

    def __init__(self, cast, league=None, admin=None, **fields):
        self.league, self.admin = league or house_league(cast.venue), admin or cast.manager
        self.id = self.admin.post(f"leagues/{self.league.pk}/seasons/", {**YEAR, **fields}).json()[
            "id"
        ]
        self.path, self.page = f"seasons/{self.id}/", f"/manage/season/{self.id}/"

    def rows(self, person=None):
        run_due()
        return (person or self.admin).get(f"{self.path}standings/").json()["results"]

    def table(self):
        """Return the table as in "1 Ana 9, 2 Bo 4": rank, name and points."""
        return ", ".join(
            f"{each['rank'] or '-'} {each['name']} {each['points']}" for each in self.rows()
        )

    def post(self, step, **body):
        return self.admin.post(f"{self.path}{step}/", body).json()

    def patch(self, **body):
        return self.admin.api("PATCH", self.path, body).json()


def agrees(person, path, **fields):
    """Post a form, agree to the question that it asks, and return both pages."""
    asked = person.sends(path, fields)
    mark = re.search(r'name="confirmed"\s+value="(\w+)"', asked)[1]
    return asked, person.sends(path, fields, confirmed=mark)


def key_cards(cast, event, cards):
    """End or correct a night with these wins out of six, by player."""
    by_player = {who: Card(wins, 6 - wins) for who, wins in cards.items()}
    key_in(event, by_player, None, by=cast.owner.user)
    run_due()
