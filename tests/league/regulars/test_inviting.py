"""Test following a venue, inviting people back, and what a manager is told of her players."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from bookings.reservations.booking import book
from core.outbox.runner import run_due
from games.paper.card_entry import key_in
from games.rules.cards import Card
from league.history.erasing import erase
from league.people.claiming import answer_claim, ask_to_claim
from league.regulars.attendance import regulars_of
from league.regulars.models import Follower
from league.reports.figures import night_figures
from league.reports.morning_after import morning_after
from tests.bookings.rosters.scenes import send, ticket_of
from tests.cast import party
from tests.league.regulars.scenes import play_on
from tests.league.scenes import play, player, signed_in

pytestmark = pytest.mark.usefixtures("online", "clock")
FOLLOW, REGULARS = "/v/tap-room/follow/", "/manage/v/tap-room/regulars/"
DAY = timedelta(days=1)


def ask(cast, email="fay@example.com"):
    page = cast.nobody.sends(FOLLOW, email=email)
    run_due()
    return re.search("<main.*</main>", page, re.DOTALL)[0]


def follow(cast, email):
    ask(cast, email)
    cast.nobody.sends(Follower.objects.get(email=email).get_absolute_url(), confirm="")


def invited(mailoutbox):
    addresses = sorted(each.to[0][:3] for each in mailoutbox if each.subject.startswith("Come to"))
    mailoutbox.clear()
    return addresses


def test_following_takes_the_button_behind_her_link(cast, mailoutbox, clock):
    answer = ask(cast)
    path = re.search(r"/following/\w+/", mailoutbox[0].body)[0]
    assert "Yes, follow" in cast.nobody.sees(path)
    assert Follower.objects.get().confirmed_at is None
    assert "You are following us" in cast.nobody.sends(path, confirm="")
    assert (ask(cast), len(mailoutbox)) == (answer, 1)
    cast.nobody.sends("/v/elsewhere/follow/", email="fay@example.com")
    clock.shift(DAY + timedelta(minutes=1))
    run_due()
    assert (ask(cast), len(mailoutbox)) == (answer, 2)


def test_a_network_can_only_ask_so_often(cast, settings):
    settings.RATE_LIMITS = True
    pages = [cast.nobody.sends(FOLLOW, email=f"a{n}@example.com") for n in range(101)]
    assert ("too many" in pages[-1], Follower.objects.count()) == (True, 100)


def test_following_is_in_her_data_and_is_erased_with_her(cast):
    follow(cast, "fay@example.com")
    fay = signed_in("fay@example.com")
    assert fay.browser.get("/me/data.json").json()["following"][0]["venue__name"] == "The Tap Room"
    erase(fay.user)
    assert not Follower.objects.exists()


def test_new_dates_are_offered_weekly_to_those_who_want_them(cast, mailoutbox, clock):
    last = cast.event(starts_at=timezone.now() + timedelta(hours=1))
    send(cast, last, "Imp <imp@example.com>")
    names = ("Ana", "Bea", "Cyn", "Dee")
    players = [book(last, party(name)).own_ticket.player for name in names]
    cards = dict.fromkeys([*players, ticket_of(last, "Imp").player], Card(3, 3))
    key_in(last, cards, None, by=cast.owner.user)
    cast.venue.unsubscribed.create(email="bea@example.com")
    erase(signed_in("cyn@example.com").user)
    follow(cast, "fay@example.com")
    ask(cast, "gil@example.com")
    book(cast.event(), party("Dee"))
    cast.event(visibility="unlisted")
    cast.event(starts_at=timezone.now() + 60 * DAY)
    cast.manager.sends(REGULARS, invite="on")
    clock.shift(DAY)
    run_due()
    assert all(
        "List-Unsubscribe-Post" in e.extra_headers for e in mailoutbox if "Come to" in e.subject
    )
    assert invited(mailoutbox) == ["ana", "fay"]

    cast.event(starts_at=timezone.now() + 12 * DAY)
    for days, expected in ((5, []), (3, ["ana", "dee", "fay"]), (8, [])):
        for _day in range(days):
            clock.shift(DAY)
            run_due()
        assert invited(mailoutbox) == expected
    cast.manager.sends(REGULARS, invite="off")
    cast.event()
    clock.shift(DAY)
    run_due()
    assert invited(mailoutbox) == []


def test_regulars_and_those_who_have_stopped(cast):
    for week in range(1, 8):
        play(
            cast,
            f"03-{week:02}",
            f"Ana 3-3, {'Bo' if week < 4 else f'Guest{week}x'} 3-3",
            jobs=False,
        )
    coming, stopped = regulars_of(cast.venue)
    assert [(each.player.name, each.nights) for each in (*coming, *stopped)] == [
        ("Ana", 7),
        ("Bo", 3),
    ]
    assert "They have stopped coming" in cast.manager.sees(REGULARS)


def test_a_walk_in_who_claimed_her_nights_is_a_regular_and_is_not_new(cast):
    for day in ("03-01", "03-02"):
        play(cast, day, "ANNIE 3-3, Bo 3-3")
    night = play(cast, "03-03", "Ana 3-3, Cy 3-3")
    claim = ask_to_claim(signed_in("ana@example.com").user, cast.venue, "Annie", "")
    answer_claim(claim, player(cast.venue, "ANNIE"), by=cast.manager.user)
    coming, _stopped = regulars_of(cast.venue)
    assert [(each.player.name, each.nights) for each in coming] == [("Ana", 3)]
    assert morning_after(night).newcomers == ["Cy"]
    (figures,) = night_figures(cast.venue, night.played_on, night.played_on)
    assert (figures.new, figures.returning) == (1, 1)


def test_managers_get_one_summary_on_the_morning_after(cast, mailoutbox, clock):
    play(cast, "03-01", "Ana 3-3, Zed 3-3")
    tonight = cast.event(starts_at=timezone.now() - timedelta(minutes=1), entry="door", price=500)
    book(cast.event(), party("Cy", 3))
    ana, _bo = play_on(cast, tonight, "Ana", "Bo")
    cast.host.api("PATCH", f"tickets/{ana.pk}/", {"paid": True})
    mailoutbox.clear()
    clock.shift(2 * DAY)
    run_due()
    summaries = [each for each in mailoutbox if each.subject == "How Tuesday bunco went"]
    assert sorted(each.to[0] for each in summaries) == ["manager@example.com", "owner@example.com"]
    assert re.search(
        r"Players: 2. Here for the first time: 1. You took \$5. .*: 3 of 12", summaries[0].body
    )
    assert "winners.jpg" in cast.manager.sees(f"/manage/e/{tonight.pk}/summary/")


def test_someone_who_never_booked_is_asked_only_for_her_email(cast):
    page = cast.nobody.sees("/v/tap-room/follow/")
    assert ("Your email" in page, "booked with" in page) == (True, False)
