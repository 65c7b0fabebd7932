from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from bookings.events.models import Event
from core.outbox.runner import run_due
from league.people.merging import merge
from league.seasons.finals import invited_to_finals
from league.seasons.models import Season as StoredSeason
from tests.league.scenes import Season, agrees, key_cards, play, player

TABLE = "1 Ana 5, 2 Bo 1"


@pytest.fixture
def season(cast, clock):
    season = Season(cast, ends_on="2027-12-31")
    play(cast, "03-02", "Ana 5-1, Bo 1-5")
    return season


def plan_finals(season, days):
    starts_at = (timezone.now() + timedelta(days=days)).isoformat()
    made = season.post("finals", top=2, venue="tap-room", starts_at=starts_at)
    return Event.objects.get(pk=made["event"])


def won_by(cast, event, winner):
    cards = {player(cast.venue, each): 4 if each == winner else 2 for each in ("Ana", "Bo")}
    key_cards(cast, event, cards)
    return event


def hall(cast, season):
    (plaque,) = cast.nobody.get(f"leagues/{season.league.pk}/hall-of-fame/").json()["results"]
    return plaque["finals_winners"], season.admin.get(season.path).json()["flagged"]


def test_no_finals_night_counts_until_it_is_released(cast, season):
    first = won_by(cast, plan_finals(season, 3), "Bo")
    won_by(cast, plan_finals(season, 4), "Ana")
    assert (season.table(), season.league.seasons.count()) == (TABLE, 1)
    season.post("close")
    assert hall(cast, season) == (["Bo", "Ana"], False)
    season.post("reopen")
    agrees(cast.manager, season.page, release=first.pk)
    assert season.table() == "1 Ana 7, 2 Bo 5"


@pytest.mark.parametrize("closed_first", [True, False])
def test_a_correction_is_flagged_and_leaves_the_hall_of_fame_alone(cast, season, closed_first):
    event = plan_finals(season, 3)
    if closed_first:
        season.post("close")
    won_by(cast, event, "Bo")
    season.post("close")
    assert hall(cast, season) == (["Bo"], False)
    won_by(cast, event, "Ana")
    assert hall(cast, season) == (["Bo"], True)
    page = cast.manager.sees(season.page)
    assert ("go to Ana, instead of Bo" in page, "champion would stay" in page) == (True, True)
    season.post("let-stand")
    assert hall(cast, season) == (["Bo"], False)
    season.post("reopen")
    season.post("close")
    assert hall(cast, season) == (["Ana"], False)


def test_a_season_closed_before_the_upgrade_keeps_its_finals_too(cast, season):
    event = won_by(cast, plan_finals(season, 3), "Bo")
    season.post("close")
    StoredSeason.objects.update(finals_winners={})
    import_module("league.seasons.migrations.0003_keep_finals_winners").keep_winners(apps, None)
    won_by(cast, event, "Ana")
    assert hall(cast, season) == (["Bo"], True)


def test_the_page_says_who_is_invited_before_it_mails_them(cast, season, mailoutbox):
    fields = {"finals": "", "top": 2, "night": cast.event().pk}
    assert "Invite 2 players" in cast.manager.sends(season.page, fields)
    run_due()
    assert mailoutbox == []
    assert "2 players are invited" in agrees(cast.manager, season.page, **fields)[1]


def test_a_finalist_who_drops_in_rank_is_still_listed_as_invited(cast, season):
    plan_finals(season, 3)
    play(cast, "03-09", "Cy 6-0, Di 6-0")
    assert [each.name for each in invited_to_finals(StoredSeason.objects.get())] == ["Ana", "Bo"]


def invite_again(cast, season, event):
    agrees(cast.manager, season.page, finals="", top=2, night=event.pk)
    run_due()
    return sorted(event.invitations.values_list("name", "key"))


def invited_names():
    return [each.name for each in invited_to_finals(StoredSeason.objects.get())]


def test_a_finalist_merged_under_another_name_keeps_her_one_invitation(cast, season):
    event = plan_finals(season, 3)
    before = invite_again(cast, season, event)
    play(cast, "03-09", "Annie 1-5, Zo 0-6")
    annie, ana = player(cast.venue, "Annie"), player(cast.venue, "Ana")
    merge(season.league, annie, ana, by=cast.owner.user)
    run_due()
    assert invited_names() == ["Annie", "Bo"]
    assert invite_again(cast, season, event) == before


def test_a_finalist_who_gains_an_address_is_mailed_the_link_that_she_had(cast, season, mailoutbox):
    play(cast, "03-09", "KAT 6-0, Zo 0-6")
    event = plan_finals(season, 3)
    link = event.invitations.get(name="KAT").key
    play(cast, "03-16", "Kathy 1-5, Zo 0-6")
    kathy = player(cast.venue, "Kathy")
    merge(season.league, kathy, player(cast.venue, "KAT"), by=cast.owner.user)
    run_due()
    assert invited_names() == ["Kathy", "Ana"]
    mailoutbox.clear()
    for _each in range(2):
        assert invite_again(cast, season, event)[1:] == [("Kathy", link)]
    assert [(each.to, link in each.body) for each in mailoutbox] == [([kathy.email], True)]


def test_the_page_warns_about_booking_only_until_the_finals_start(cast, season):
    event = cast.event()
    agrees(cast.manager, season.page, finals="", top=2, night=event.pk)
    assert "Anyone can book that night" in cast.manager.sees(season.page)
    won_by(cast, event, "Bo")
    assert "Anyone can book that night" not in cast.manager.sees(season.page)


def test_an_earlier_finals_that_was_canceled_is_listed_as_canceled(cast, season):
    first = plan_finals(season, 3)
    plan_finals(season, 4)
    assert "Canceled" not in cast.manager.sees(season.page)
    Event.objects.filter(pk=first.pk).update(is_cancelled=True)
    assert "Canceled" in cast.manager.sees(season.page)
