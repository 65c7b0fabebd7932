"""Provide a club for the tests to use."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bookings.clubs.hostesses import set_hostess
from bookings.clubs.reply_status import replies_to
from tests.names import email_of


class Club:
    """This club has four regulars, two substitutes and four seats a night. Ana hosts next."""

    def __init__(self, cast):
        self.cast = cast
        cast.venue.is_private = True
        cast.venue.save()
        self.add("Ana", "Bo", "Cy", "Di")
        self.add("Sue", "Tam", kind="substitute")
        self.edit("Ana", address="1 Elm Street")
        self.event = self.plan()
        set_hostess(self.event, self["Ana"])
        self.page = f"/manage/e/{self.event.pk}/replies/"

    def __getitem__(self, name):
        return self.cast.venue.members.get(player__name=name)

    def plan(self, weeks=1):
        starts_at = timezone.now() + timedelta(weeks=weeks)
        return self.cast.event(4, starts_at=starts_at, visibility="invitation")

    def add(self, *names, kind="regular"):
        people = "\n".join(f"{name}, {email_of(name)}" for name in names)
        return self.cast.manager.sends(
            "/manage/v/tap-room/members/", add="", people=people, kind=kind
        )

    def edit(self, who, asks=False, **changes):
        her = self[who]
        now = {"name": who, "email": her.player.email, "address": her.address, "kind": her.kind}
        send = self.cast.manager.confirms if asks else self.cast.manager.sends
        return send(f"/manage/member/{her.pk}/", now, save="", **changes)

    def ask(self):
        return self.cast.host.sends(self.page, ask="")

    def record(self, reply, name):
        return self.cast.host.sends(self.page, {reply: self[name].pk})

    def taps(self, name, **fields):
        return self.cast.nobody.sends(self[name].get_absolute_url(), fields, night=self.event.pk)

    def replies(self):
        return " ".join(
            f"{each.member.name}:{each.reply}" for each in replies_to(self.event).standings
        )


@pytest.fixture
def club(cast, clock):
    return Club(cast)
