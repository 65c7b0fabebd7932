from core.accounts import owner
from core.outbox.runner import run_due
from core.players.models import Player
from core.venues.models import Venue
from games.nights.models import Night
from games.rules.nightfile import read_night
from games.rules.replay import replay
from operations.sample import first_start
from tests.cast import Person


def test_the_sample_is_whole_marked_and_gone_for_good_in_one_click(cast, mailoutbox):
    kept = cast.night()
    first_start.record_first_start(with_sample=True)
    run_due()
    sample, site_owner = Venue.objects.get(is_sample=True), Person(owner.claim("me@example.com"))
    assert len(mailoutbox) == 8  # The real night's tickets, and none for the sample.
    assert (
        sum(row.wins for row in sample.own_leagues.get().seasons.get().standings.all()) == 6 * 6 * 6
    )
    played = Night.objects.filter(event__venue=sample, status="finished").first()
    assert (
        len(replay(read_night(site_owner.get(f"events/{played.pk}/night/file/").json()))["rounds"])
        == 6
    )
    page = cast.nobody.browser.get(sample.get_absolute_url()).text
    assert all(
        words in page
        for words in ("This is a sample venue", "9 seats left", first_start.sample_pad_path())
    )

    assert cast.owner.browser.post("/manage/remove-sample/").status_code == 404
    assert [site_owner.browser.post("/manage/remove-sample/").url for _ in range(2)] == [
        "/manage/"
    ] * 2
    first_start.record_first_start(with_sample=True)
    assert not Venue.objects.filter(is_sample=True).exists()
    assert (Night.objects.get().pk, Player.objects.count()) == (kept.id, 8)


def test_a_site_that_began_with_no_sample_never_gets_one(db):
    first_start.record_first_start(with_sample=False)
    first_start.record_first_start(with_sample=True)
    assert not Venue.objects.exists()


def test_she_is_asked_first_once_she_has_worked_in_it(cast):
    Venue.objects.filter(pk=cast.venue.pk).update(is_sample=True)
    site_owner = Person(owner.claim("me@example.com"))
    site_owner.post("venues/tap-room/staff/", {"email": "new@example.com", "role": "host"})
    assert "has been removed" in site_owner.confirms("/manage/remove-sample/")
