import pytest

from bookings.reservations.booking import book
from bookings.reservations.party import Party
from core.players.matching import player_for
from league.history.models import Profile
from tests.cast import statuses
from tests.league.scenes import Season, agrees, key_cards, player, signed_in

MARIA, PAGE = "maria@example.com", "/me/privacy/"


class Household:
    """Maria has booked herself and Rosa with one address, for a night played and one to come."""

    def __init__(self, cast):
        self.maria, names = signed_in(MARIA), ("Maria Garcia", "Rosa Diaz")
        self.hers, self.rosas = (player_for(cast.venue, each, MARIA) for each in names)
        key_cards(cast, cast.event(), {self.hers: 4, self.rosas: 2})
        event = cast.event()
        self.bookings = [book(event, Party(each, MARIA)) for each in names]

    def nights(self):
        return self.maria.get("me/").json()["nights"]


@pytest.fixture
def home(cast):
    return Household(cast)


def test_she_sees_who_is_under_her_address_and_can_say_and_unsay_it(cast, home):
    assert "Maria Garcia, Rosa Diaz" in home.maria.sees("/me/")
    for _ in range(2):
        assert "That is me after all" in home.maria.sends(PAGE, not_me=home.rosas.pk)
    book(cast.event(venue=cast.other_venue), Party("Rosa Diaz", MARIA))
    assert home.nights() == 1
    assert "Rosa" not in home.maria.sees("/me/") + home.maria.sees("/me/data.json")
    home.maria.post("me/names/", {"player": home.rosas.pk, "is_me": True})
    names = home.maria.get("me/names/").json()["results"]
    assert (home.nights(), [each["is_me"] for each in names]) == (2, [True, True])


def test_she_cannot_say_it_of_a_stranger(cast, home):
    body = {"player": player(cast.venue, "Bo").pk, "is_me": False}
    assert home.maria.post("me/names/", body).status_code == 400


def test_erasing_first_shows_everyone_whom_it_would_erase(cast, home):
    assert "Rosa Diaz is erased from 1 night" in home.maria.sees(PAGE)
    asked = home.maria.sends(PAGE, erase="", email=MARIA)
    assert "Rosa Diaz gives up 1 seat" in asked
    assert statuses(*home.bookings) == "confirmed confirmed"
    agrees(home.maria, PAGE, erase="", email=MARIA)
    assert statuses(*home.bookings) == "cancelled cancelled"


def test_erasing_spares_rosa_but_takes_the_address_off_her(cast, home):
    home.maria.sends(PAGE, not_me=home.rosas.pk)
    link = home.bookings[1].get_absolute_url()
    assert "You have been erased" in home.maria.sends(PAGE, erase="", email=MARIA)
    assert statuses(*home.bookings) == "cancelled confirmed"
    assert "Rosa Diaz" in cast.nobody.sees(link)
    home.bookings[1].refresh_from_db()
    assert (home.bookings[1].name, home.bookings[1].email) == ("Rosa Diaz", "")
    assert set(cast.venue.players.values_list("name", "email")) == {
        ("Former player", ""),
        ("Rosa Diaz", ""),
    }


def test_an_old_page_does_not_cancel_a_booking_that_it_did_not_show(cast, home):
    home.maria.sends(PAGE, not_me=home.rosas.pk)
    seen = home.maria.browser.get(PAGE).context["erasure"].mark
    later = book(cast.event(), Party("Maria Garcia", MARIA))
    home.maria.sends(PAGE, erase="", email=MARIA, seen=seen)
    assert statuses(later) == "confirmed"


def test_rosa_can_then_claim_her_own_nights_and_maria_cannot_take_them_back(cast, home):
    rosa, link = signed_in("rosa@example.com"), f"{home.bookings[1].get_absolute_url()}claim/"
    assert "belong to someone" in rosa.sends(link)
    home.maria.sends(PAGE, not_me=home.rosas.pk)
    assert "Yes, add them" in rosa.sees(link)
    assert "1 night played" in rosa.sends(link)
    assert "Someone else has claimed" in home.maria.sends(PAGE, is_me=home.rosas.pk)
    home.maria.post("me/erase/", {"email": MARIA})
    assert rosa.get("me/").json()["nights"] == 1


def test_she_can_say_it_of_someone_whom_staff_merged_with_her(cast, home):
    season, other = Season(cast), player(cast.venue, "MARY")
    key_cards(cast, cast.event(), {other: 4, player(cast.venue, "Bo"): 2})
    cast.manager.post(
        f"leagues/{season.league.pk}/merges/", {"keep": home.hers.pk, "other": other.pk}
    )
    home.maria.sends(PAGE, not_me=other.pk)
    home.maria.post("me/erase/", {"email": MARIA})
    assert cast.venue.players.filter(name="MARY").exists()


def test_an_old_page_does_not_share_her_history_again(home):
    home.maria.sends(PAGE, share="", name="Maria")
    key = Profile.objects.get().key
    home.maria.sends(PAGE, stop="")
    assert "stopped sharing" in home.maria.sends(PAGE, share=key, name="Lucky")
    assert not Profile.objects.exists()
