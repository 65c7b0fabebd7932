from datetime import UTC, date, datetime

import pytest
from django.utils.translation import gettext_lazy, ngettext_lazy

from core.audit.actions import Action, Money
from core.audit.models import LogEntry, ready_to_read
from core.audit.recording import record
from tests.cast import Person
from tests.league.scenes import signed_in

LOG = "/manage/v/tap-room/log/"
SAID = Action("test.said", "Said %(it)s.")
SEATS = Action("test.seats", ngettext_lazy("%(count)s seat", "%(count)s seats", "count"))


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (Money(1250, "USD"), "$12.50"),
        (Money(1250, "JPY"), "¥1,250"),
        (date(2027, 3, 9), "Mar 9, 2027"),
        (datetime(2027, 3, 10, 1, tzinfo=UTC), "Mar 9, 2027, 7:00 PM"),
        ([SEATS.of(count=1), SEATS.of(count=2)], "1 seat; 2 seats"),
        (["100%", "%(it)s"], "100%, %(it)s"),
    ],
)
def test_a_parameter_is_worded_when_it_is_read(cast, value, words):
    record(cast.host.user, SAID, cast.venue, it=value)
    assert LogEntry.objects.latest("pk").text == f"Said {words}."


def test_translated_words_cannot_be_stored(cast):
    with pytest.raises(TypeError, match="as a phrase"):
        record(cast.host.user, SAID, cast.venue, it=gettext_lazy("Cash"))


def test_people_are_stored_by_id_and_so_follow_an_erasure(cast):
    booking = cast.event(booked=1).bookings.get()
    entry = record(cast.host.user, SAID, booking, it=[booking, booking.own_ticket])
    assert "Ana" not in str(LogEntry.objects.values().get(pk=entry.pk))
    assert "Said Ana Reyes, Ana Reyes." in cast.owner.sees(LOG)
    signed_in(booking.email).post("me/erase/", {"email": booking.email})
    assert "Said Former player, Former player." in cast.owner.sees(LOG)


def test_an_entry_says_who_acted_and_with_which_token(cast):
    new = {"email": "new@example.com", "role": "host"}
    Person(cast.owner.user, name="Till").post("venues/tap-room/staff/", new)
    line = cast.owner.get("venues/tap-room/log/").json()["results"][0]
    assert (line["by"], line["token"], line["code"]) == ("owner@example.com", "Till", "staff.added")
    assert "with the token “Till”" in cast.owner.sees(LOG)


def test_what_was_refused_and_what_players_do_is_not_in_the_venues_log(cast):
    event, before = cast.event(), cast.venue.deeds.count()
    cast.owner.sends("/manage/v/tap-room/staff/", invite="", email="host@example.com", role="host")
    cast.nobody.post(f"events/{event.pk}/bookings/", {"name": "Bo", "email": "bo@example.com"})
    assert (event.bookings.count(), cast.venue.deeds.count()) == (1, before)


def test_an_old_row_keeps_its_text(cast):
    booking = cast.event(booked=1).bookings.get()
    cast.venue.deeds.create(old_text="Took payment", booking=booking)
    assert "Took payment: Ana Reyes" in cast.owner.sees(LOG)


def test_more_entries_take_no_more_queries(cast, django_assert_max_num_queries):
    for booking in cast.event(booked=10).bookings.all():
        record(cast.host.user, SAID, booking, it=booking.own_ticket)
    with django_assert_max_num_queries(7):
        assert len({each.text for each in ready_to_read(LogEntry.objects.all())}) >= 10
