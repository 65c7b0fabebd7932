import pytest

from bookings.reservations.booking import book
from bookings.reservations.party import Party
from league.people.models import Claim
from tests.league.scenes import Season, key_cards, play, player, signed_in
from tests.names import email_of

PAT, CLAIMS = "pat.doyle@example.com", "/manage/v/tap-room/claims/"


@pytest.fixture
def season(cast, clock):
    return Season(cast, ends_on="2030-01-01")


def brings_pat(cast, booker, name="Pat Doyle"):
    event = cast.event()
    own, guest = book(event, Party(booker, email_of(booker), (name,))).tickets.all()
    key_cards(cast, event, {own.player: 1, guest.player: 5})
    return guest


def her_rows(season):
    return [each["nights"] for each in season.rows() if each["name"].startswith("Pat")]


def nights(person):
    return person.get("me/").json()["nights"]


def test_one_link_claims_all_her_nights_as_one_friends_guest_and_she_is_one_row(cast, season):
    tickets, pat = [brings_pat(cast, "Bo") for _ in range(3)], signed_in(PAT)
    for each in tickets:
        assert "3 nights played" in pat.sends(f"{each.get_absolute_url()}claim/")
    assert her_rows(season) == [3]
    event = cast.event()
    booked = book(event, Party("Pat Doyle", PAT)).own_ticket.player
    key_cards(cast, event, {booked: 4, player(cast.venue, "Bo"): 2})
    assert her_rows(season) == [4]
    (claim,) = pat.get("me/claims/").json()["results"]
    pat.sends("/me/privacy/", unclaim=claim["id"])
    assert (nights(pat), her_rows(season)) == (1, [1, 1, 1, 1])


def test_staff_say_whether_another_friends_guest_is_her(cast, season):
    first, *others = (brings_pat(cast, each) for each in ("Bo", "Cy", "Di"))
    pat = signed_in(PAT)
    assert "Staff will say" in pat.sends(f"{first.get_absolute_url()}claim/")
    assert (nights(pat), cast.manager.sees(CLAIMS).count(" checked")) == (1, 2)
    claim, players = Claim.objects.get(status="waiting"), [each.player_id for each in others]
    assert "2 more nights" in cast.manager.sends(CLAIMS, claim=claim.pk, approve="", player=players)
    assert (nights(pat), her_rows(season)) == (3, [3])
    cast.manager.sends(CLAIMS, claim=claim.pk, take_back="")
    assert (nights(pat), her_rows(season)) == (1, [1, 1, 1])
    cast.manager.sends(CLAIMS, claim=claim.pk, approve="", player=players)
    assert nights(pat) == 1


def test_staff_can_join_another_spelling_and_erasure_keeps_the_row_whole(cast, season):
    play(cast, "01-05", "Pat Doyle 4-2, Cy 2-4")
    guests, pat = [brings_pat(cast, each, "Patty Doyle") for each in ("Bo", "Cy")], signed_in(PAT)
    claim = pat.post("me/claims/", {"venue": "tap-room", "name": "Patty Doyle"}).json()
    answer = {"player": guests[0].player_id, "also": [guests[1].player_id]}
    cast.manager.post(f"claims/{claim['id']}/answer/", answer)
    assert season.table().startswith("1 Pat Doyle 14")
    season.post("close")
    pat.post("me/erase/", {"email": PAT})
    assert season.table().startswith("1 Former player 14")
    assert season.admin.get(season.path).json()["flagged"] is False


def test_two_who_played_together_cannot_both_be_her(cast, season):
    play(cast, "01-05", "PAT DOYLE 4-2, PAT KING 2-4")
    claim = signed_in(PAT).post("me/claims/", {"venue": "tap-room", "name": "Pat"}).json()
    both = list(cast.venue.players.values_list("pk", flat=True))
    assert "is someone else" in cast.manager.sends(
        CLAIMS, claim=claim["id"], approve="", player=both
    )
    assert Claim.objects.get().status == "waiting"
