from datetime import datetime, timedelta
from uuid import UUID, uuid4

import pytest
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.db.transaction import TransactionManagementError
from django.forms.models import model_to_dict

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.booking import book, cancel
from bookings.reservations.models import Ticket
from core.compiled import compiled, delete, insert, preload, update
from core.mail.models import MailServer
from core.mail.refusals import note_refused
from core.outbox.runner import run_due
from core.players.models import Player
from core.webhooks.models import Endpoint
from tests.cast import party
from tests.released.python_surface import PACKAGES


def coming(venue_id: UUID, after: datetime, title: str, fewest: int):
    events = Event.objects.filter(venue=venue_id, starts_at__gt=after, status="published")
    return events.filter(title=title, seats__gte=fewest).select_related("venue").order_by("seats")


def test_it_gives_what_the_queryset_gives(cast, django_assert_num_queries):
    events = [cast.event(seats, questions=["Any allergies?"]) for seats in (4, 12, 8)]
    cast.event(venue=cast.other_venue)
    soon, title, quick = events[0].starts_at - timedelta(hours=1), events[0].title, compiled(coming)
    for arguments, seats in {
        (cast.venue.pk, soon, title, 8): [8, 12],
        (cast.other_venue.pk, soon, title, 1): [12],
        (cast.venue.pk, soon + timedelta(hours=2), title, 1): [],
        (cast.venue.pk, soon, "%s' OR '1' = '1", 1): [],
    }.items():
        with django_assert_num_queries(1):
            rows = [(model_to_dict(each), model_to_dict(each.venue)) for each in quick(*arguments)]
        assert rows == [(model_to_dict(e), model_to_dict(e.venue)) for e in coming(*arguments)]
        assert [event["seats"] for event, _venue in rows] == seats


def test_it_keeps_no_data(cast):
    @compiled
    def seats(event_id: UUID):
        return Event.objects.filter(pk=event_id).values_list("pk", "seats")

    event = cast.event(12)
    assert seats.get(event.pk) == (event.pk, 12)
    Event.objects.update(seats=16)
    assert seats.get(event_id=event.pk) == (event.pk, 16)
    assert seats.first(uuid4()) is None
    with pytest.raises(Event.DoesNotExist):
        seats.get(uuid4())


def test_a_row_is_written_as_django_would_write_it(cast):
    other, event = cast.event(), cast.event(questions=['A "nut" %s?'], min_age=21)
    event.pk, event.title, event.seats = uuid4(), "Zoë’s", 8
    event.short_code = "ANOTHER2"
    insert(event)
    assert model_to_dict(Event.objects.get(pk=event.pk)) == model_to_dict(event)
    event.title, event.seats, event.min_age = "Not saved", 16, None
    update(event, "seats", "min_age")
    stored = Event.objects.values_list("title", "seats", "min_age")
    assert [stored.get(pk=each.pk) for each in (event, other)] == [
        ("Zoë’s", 16, None),
        (other.title, 12, None),
    ]


def test_rows_go_in_together_and_one_that_is_there_can_be_left_out(cast):
    ana, bo, again = (
        Player(venue=cast.venue, name=name, name_key=name, email="home@example.com")
        for name in ("ana", "bo", "ana")
    )
    assert insert(ana, bo)
    assert not insert(again, unless_there=True)
    assert set(Player.objects.all()) == {ana, bo}
    with pytest.raises(IntegrityError), transaction.atomic():
        insert(again)
    delete(ana)
    assert list(Player.objects.all()) == [bo]


def test_an_update_can_depend_on_what_is_stored(cast):
    event = cast.event(12)
    event.seats = 16
    assert not update(event, "seats", seats=8)
    assert Event.objects.get().seats == 12
    assert update(event, "seats", seats=12)
    assert Event.objects.get().seats == 16


def test_preloaded_rows_act_as_prefetched_ones(cast, django_assert_num_queries):
    booking = book(cast.event(), party("Ana Reyes", seats=3))
    tickets = list(Ticket.objects.all())
    for rows in (tickets[:1], tickets):
        with django_assert_num_queries(0):
            preload(booking, "tickets", rows)
            assert list(booking.tickets.all()) == rows
            assert rows[-1].booking is booking
    assert list(booking.tickets.filter(position=2)) == tickets[2:]
    tickets[2].delete()
    booking.refresh_from_db()
    assert booking.tickets.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_lock_needs_a_transaction(cast):
    event = cast.event()
    with transaction.atomic():
        assert lock_event(event.pk) == event
    with pytest.raises(TransactionManagementError):
        lock_event(event.pk)


def if_given(title: str):
    return Event.objects.filter(title=title) if title else Event.objects.all()


def if_equal(title: str):
    return Event.objects.all() if title == "all" else Event.objects.filter(title=title)


def if_among(title: str):
    return Event.objects.filter(title=title, seats=4 if title in {"small"} else 12)


def if_larger(seats: int):
    return Event.objects.filter(seats=seats if seats > 4 else 4)


def in_a_text(title: str):
    return Event.objects.filter(title=f"{title} bunco")


def if_of_a_kind(title: str):
    return Event.objects.filter(title=title) if isinstance(title, str) else Event.objects.all()


def of_another_kind(published: bool):
    return Event.objects.filter(is_cancelled=published)


@pytest.mark.parametrize(
    "function", [if_given, if_equal, if_among, if_larger, in_a_text, if_of_a_kind, of_another_kind]
)
def test_using_an_argument_but_in_a_lookup_is_an_error(function, db):
    with pytest.raises(TypeError, match=r"compiled query.*`(title|seats|published)`"):
        compiled(function)("Tuesday")


def test_a_branch_that_no_stand_in_can_see_is_an_error_too(db):
    @compiled
    def by_kind(seats: int):
        events = Event.objects.all()
        return events.filter(seats=seats) if isinstance(seats, int) else events.filter(price=seats)

    with pytest.raises(TypeError, match="cannot branch"):
        by_kind(4)


def test_none_is_an_error_where_a_queryset_would_ask_for_null(db):
    with pytest.raises(TypeError, match="cannot take None"):
        compiled(coming)(uuid4(), None, "Tuesday", 1)


def loaded(row):
    """Return a row's values, with those of every row that came joined to it."""
    if not isinstance(row, Model):
        return row
    joined = {
        each.name: loaded(getattr(row, each.name))
        for each in row._meta.concrete_fields
        if each.is_relation and each.is_cached(row)
    }
    return {each.attname: getattr(row, each.attname) for each in row._meta.concrete_fields} | joined


def test_every_compiled_query_gives_the_rows_of_its_plain_queryset(cast, clock, monkeypatch):
    run, with_rows, differing = compiled.__call__, set(), set()

    def compared(query, *arguments):
        rows = run(query, *arguments)
        if list(map(loaded, rows)) != list(map(loaded, query.queryset(*arguments))):
            differing.add(query.name)
        with_rows.update([query.name] if rows else [])
        return rows

    monkeypatch.setattr(compiled, "__call__", compared)
    game, her = cast.night(8), cast.nobody
    game.send(her, 2, type="tally", score="one", team=1)
    game.send(her, 2, type="tally", score="two", team=2)
    her.get(game.table_path(2))
    her.sees(f"/screen/{game.night.screen_key}/")
    her.sees(Ticket.objects.first().get_absolute_url())

    event = cast.event(4, booked=3)
    for _twice in range(2):
        her.sends(event.get_absolute_url(), name="Zoe", email="zoe@example.com", nonce="1")
        body = {"name": "Yan", "email": "yan@example.com", "waitlist": True}
        her.post(f"events/{event.pk}/bookings/", body, headers={"Idempotency-Key": "1"})
    her.sends(event.get_absolute_url(), name="Zoe", email="zoe@example.com", nonce="2")
    MailServer.objects.create(host="127.0.0.1", port=9, sender="nights@example.com")
    note_refused("zoe@example.com")
    run_due()
    Endpoint.objects.create(venue=cast.venue, url="https://example.com/")
    cancel(event.bookings.get(name="Zoe"))
    clock.shift(timedelta(days=3))
    cancel(event.bookings.get(name="Yan"))
    full = cast.event(2, booked=2)
    her.post(f"events/{full.pk}/bookings/", body | {"seats": 2})
    cancel(full.bookings.filter(status="confirmed").first())  # Its seat is kept for that pair.
    her.get(f"events/{full.pk}/")

    ours = {each.name for each in compiled.every if each.name.split(".")[0] in PACKAGES}
    assert len(ours) > 10
    assert (differing, ours - with_rows) == (set(), set())
