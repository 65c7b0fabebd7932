from datetime import datetime, timedelta
from uuid import UUID, uuid4

import pytest
from django.db import transaction
from django.db.transaction import TransactionManagementError
from django.forms.models import model_to_dict

from bookings.events.locks import lock_event
from bookings.events.models import Event
from core.compiled import compiled, insert, update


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
    insert(event)
    assert model_to_dict(Event.objects.get(pk=event.pk)) == model_to_dict(event)
    event.title, event.seats, event.min_age = "Not saved", 16, None
    update(event, "seats", "min_age")
    stored = Event.objects.values_list("title", "seats", "min_age")
    assert [stored.get(pk=each.pk) for each in (event, other)] == [
        ("Zoë’s", 16, None),
        (other.title, 12, None),
    ]


@pytest.mark.django_db(transaction=True)
def test_a_lock_needs_a_transaction(cast):
    event = cast.event()
    with transaction.atomic():
        assert lock_event(event.pk) == event
    with pytest.raises(TransactionManagementError):
        lock_event(event.pk)
