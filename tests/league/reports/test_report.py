import csv
import io
from datetime import date, timedelta

from django.utils import timezone

from bookings.reservations.booking import book, cancel
from bookings.reservations.checkin import check_in, guest_list, mark_paid
from core.outbox.runner import run_due
from games.nights.hosting.rule_changes import choose_rules
from games.nights.hosting.starting import Players, start_night
from games.nights.house import House
from games.paper.past_nights import add_past_night
from games.rules.presets import TIARA
from tests.bookings.door.desks import words
from tests.cast import Game, party
from tests.league.scenes import play
from tests.names import NAMES


def test_each_nights_figures_as_json_csv_and_charts(cast, clock):
    play(cast, "01-05", "Ana Reyes 4-2, Bo Okafor 2-4")
    event = cast.event(seats=8, booked=6, entry="door", price=500)
    cancel(book(event, party("Gone")))
    came = guest_list(event).exclude(player__name__in=["Bo Okafor", "Cy Lindqvist"])
    check_in(came)
    mark_paid(came.exclude(player__name="Ana Reyes"), 500)
    choose_rules(event, House.from_preset(TIARA, "USD"))
    Game(start_night(event, Players.CHECKED_IN)).play_round().finish()
    run_due()

    (night,) = cast.manager.get("venues/tap-room/report/?since=2027-01-01").json()["results"]
    # Most buncos has one winner, for $30. The other two prizes are still tied.
    figures = {
        "seats": 8,
        "booked": 6,
        "came": 4,
        "no_shows": 2,
        "new": 3,
        "returning": 1,
        "prizes": 1,
        "takings": 1500,
        "prize_money": 3000,
    }
    assert night.items() >= figures.items()
    rows = list(csv.reader(io.StringIO(cast.manager.sees("/manage/v/tap-room/report.csv"))))
    assert (len(rows), rows[2][2:]) == (3, ["8", "6", "4", "2", "3", "1", "1", "15.00", "30.00"])
    page = cast.manager.sees("/manage/v/tap-room/report/")
    assert page.count("<figure") == page.count("<table") == 5
    assert "comes before the first" in cast.manager.sees(
        "/manage/v/tap-room/report/?since=2027-01-01&until=2026-01-01"
    )


def test_a_night_that_was_only_paid_for_counts_and_currencies_stay_apart(cast, clock):
    for currency in ("USD", "JPY"):
        event = cast.event(booked=2, entry="door", price=500)
        cast.venue.events.filter(pk=event.pk).update(currency=currency)
        mark_paid(guest_list(event), 500)
    cast.event(booked=2)
    assert cast.manager.get("venues/tap-room/report/").json()["results"] == []
    clock.shift(timedelta(days=8))

    nights = cast.manager.get("venues/tap-room/report/").json()["results"]
    assert sorted((each["currency"], each["takings"], each["is_scored"]) for each in nights) == [
        ("JPY", 1000, False),
        ("USD", 1000, False),
    ]
    page = cast.manager.sees("/manage/v/tap-room/report/")
    assert ("$10 taken" in page, "¥1,000 taken" in page) == (True, True)
    rows = csv.DictReader(io.StringIO(cast.manager.sees("/manage/v/tap-room/report.csv")))
    assert {(each["Takings (USD)"], each["Takings (JPY)"]) for each in rows} == {
        ("10.00", ""),
        ("", "1000"),
    }


def test_a_night_whose_seats_nobody_chose_does_not_count_as_full(cast, clock):
    def figures():
        return words(cast.manager.sees("/manage/v/tap-room/report/"))

    def played(event):
        Game(start_night(event, Players.BOOKED)).play_round().finish()

    house = House.from_preset(TIARA, "USD")
    added = add_past_night(cast.venue, date(2027, 1, 2), "Old", house, by=cast.owner.user)
    for name in NAMES[:4]:
        book(added, party(name), by_staff=True)
    played(added)
    assert [each in figures() for each in ("Nights 1", "Full", "How full")] == [True, False, False]
    played(cast.event(seats=16, booked=4, starts_at=timezone.now()))
    assert "Nights 2 Full 25%" in figures()
