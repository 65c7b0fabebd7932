"""Test how lists and a night's own page show a night that is over."""

from datetime import timedelta

from django.utils import timezone

from bookings.events.planning import cancel_event
from tests.league.regulars.scenes import play_on


def test_a_night_stops_being_a_coming_night_when_its_game_ends(cast):
    event = cast.event(starts_at=timezone.now() - timedelta(hours=1))
    assert event.title in cast.nobody.sees("/v/tap-room/")
    play_on(cast, event, "Ana", "Bo")
    assert not any(event.title in cast.nobody.sees(each) for each in ("/", "/v/tap-room/"))
    coming, earlier = cast.manager.sees("/manage/v/tap-room/").split("Earlier nights")
    assert (event.title in coming, event.title in earlier) == (False, True)


def test_a_page_says_that_its_night_is_played_or_canceled_before_it_offers_other_dates(cast):
    played, canceled, _other = (cast.event() for _each in range(3))
    play_on(cast, played, "Ana", "Bo")
    cancel_event(canceled)
    for event, news in ((played, "has been played"), (canceled, "This night is canceled")):
        page = cast.nobody.sees(event.get_absolute_url())
        assert page.index(news) < page.index("Other dates")
