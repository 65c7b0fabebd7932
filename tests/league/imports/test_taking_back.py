import pytest

from bookings.events.models import Event
from bookings.reservations.models import Taking
from bookings.reservations.walk_ins import admit
from core.audit.models import LogEntry
from core.outbox.runner import run_due
from league.imports.models import Batch
from tests.league.imports.test_import import SHEET, take
from tests.league.scenes import Season, agrees, player, two_venue_league


@pytest.fixture
def season(cast, clock):
    season = Season(cast)
    take(season)
    season.imports = f"/manage/league/{season.league.pk}/import/"
    clock.shift(60)
    return season


def test_a_correction_is_not_dropped_unasked_and_stays_on_record(cast, season):
    event, batch = Event.objects.earliest("starts_at"), Batch.objects.get()
    card = f"events/{event.pk}/night/cards/{player(cast.venue, 'Bo').pk}/"
    cast.manager.api("PATCH", card, {"wins": 3})
    entries = list(event.night.changes.values_list("pk", flat=True))
    assert "1 change made since" in cast.manager.sends(season.imports, take_back=batch.pk)
    assert Event.objects.count() == 2
    agrees(cast.manager, season.imports, take_back=batch.pk)
    assert (Event.objects.count(), LogEntry.objects.filter(pk__in=entries).count()) == (0, 1)
    assert "Bo’s card" in cast.manager.sees(f"/manage/league/{season.league.pk}/record/")


def test_a_night_with_money_on_record_is_neither_replaced_nor_taken_back(cast, season):
    event = Event.objects.earliest("starts_at")
    Event.objects.filter(pk=event.pk).update(price=500)
    ticket = admit(event, player(cast.venue, "Ana"))
    type(ticket).objects.filter(pk=ticket.pk).update(paid=500)
    take(season, "Name,1/4/26\nZed,6-0\nYo,0-6")
    cast.manager.api("DELETE", f"imports/{Batch.objects.get().pk}/")
    assert (list(Event.objects.all()), season.table()) == ([event], "1 Ana 4, 2 Bo 2")
    assert "Kept the imported nights of Jan 4, 2026" in LogEntry.objects.latest("pk").text


@pytest.mark.parametrize("order", [(2, 1), (1, 2)])
def test_taking_back_a_later_import_restores_what_it_replaced(cast, season, clock, order):
    for name in ("Cy", "Di"):
        take(season, f"Name,1/4/26,2/1/26\n{name},6-0,6-0\nBo,0-6,0-6")
        run_due()
        clock.shift(120)
        run_due()
    assert not cast.venue.players.filter(name="Ana").exists()
    batches = list(Batch.objects.order_by("at"))
    for at in order:
        cast.manager.api("DELETE", f"imports/{batches[at].pk}/")
    assert season.table() == "1 Ana 9, 2 Bo 3"
    cast.manager.api("DELETE", f"imports/{batches[0].pk}/")
    assert not Event.objects.exists()


def test_money_that_was_taken_and_given_back_keeps_its_night_too(cast, season):
    event = Event.objects.earliest("starts_at")
    booking = admit(event, player(cast.venue, "Ana")).booking
    taken = Taking.objects.create(event=event, booking=booking, amount=500, currency="USD")
    taken.reversal(None).save()
    asked, _done = agrees(cast.manager, season.imports, take_back=Batch.objects.get().pk)
    assert "1 night stays" in asked
    assert (list(Event.objects.all()), Taking.objects.count()) == ([event], 2)


def test_a_dropped_correction_is_not_said_to_be_lost_a_second_time(cast, season, clock):
    first, event = Batch.objects.get(), Event.objects.earliest("starts_at")
    take(season)
    clock.shift(60)
    card = f"events/{event.pk}/night/cards/{player(cast.venue, 'Bo').pk}/"
    cast.manager.api("PATCH", card, {"wins": 3})
    agrees(cast.manager, season.imports, take_back=Batch.objects.exclude(pk=first.pk).get().pk)
    assert "change made since" not in cast.manager.sees(season.imports)
    assert "Bo’s card" in cast.manager.sees(f"/manage/league/{season.league.pk}/record/")


@pytest.mark.parametrize("is_shared", [False, True])
def test_importing_what_was_taken_back_finds_its_merges_and_adjustments(cast, clock, is_shared):
    season = Season(cast, *(two_venue_league(cast) if is_shared else ()))
    sheet = "Name,1/4/26,2/1/26\nKathy,4-2,\nKatherine,,5-1\nBo,2-4,1-5"
    take(season, sheet)
    kathy, katherine, bo = (player(cast.venue, each).pk for each in ("Kathy", "Katherine", "Bo"))
    season.admin.post(f"leagues/{season.league.pk}/merges/", {"keep": kathy, "other": katherine})
    run_due()
    season.post("adjustments", player=bo, points=2, reason="Hosted")
    assert season.table() == "1 Kathy 9, 2 Bo 5"
    take_back_and_import_again(season, clock, sheet)
    assert season.table() == "1 Kathy 9, 2 Bo 5"


def test_a_closed_season_is_as_it_was_once_its_results_are_imported_again(cast, season, clock):
    run_due()
    season.post("close")
    take_back_and_import_again(season, clock, SHEET)
    run_due()
    assert "Something has changed" not in cast.manager.sees(season.page)


def take_back_and_import_again(season, clock, sheet):
    season.admin.api("DELETE", f"imports/{Batch.objects.get().pk}/")
    run_due()
    clock.shift(120)
    run_due()
    take(season, sheet, same=range(3))
