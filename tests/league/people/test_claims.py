from bookings.reservations.models import Ticket
from core.outbox.runner import run_due
from league.people.models import Claim
from tests.league.scenes import Season, play, player, signed_in


def ticket(name):
    return Ticket.objects.filter(player__name=name).first().get_absolute_url()


def nights(person):
    return person.get("me/").json()["nights"]


def test_her_own_link_claims_her_nights_once_and_only_by_a_button(cast):
    for day in ("01-05", "01-12"):
        play(cast, day, "PAT 4-2, Bo 2-4")
    pat, link = signed_in("pat@example.com"), f"{ticket('PAT')}claim/"
    assert link in cast.nobody.sees(ticket("PAT"))
    assert ("Are you PAT?" in pat.sees(link), nights(pat)) == (True, 0)
    for _ in range(2):
        assert "2 nights played" in pat.sends(link)
    assert "belong to someone already" in signed_in("other@example.com").sends(link)
    pat.sends("/me/privacy/", unclaim=Claim.objects.get().pk)
    assert nights(pat) == 0


def test_a_link_claims_neither_someone_with_an_address_nor_her_own_guest(cast):
    play(cast, "01-05", "PAT 4-2, Bo 2-4")
    assert "belong to someone" in signed_in("pat@example.com").sends(f"{ticket('Bo')}claim/")
    assert "is someone else" in signed_in("bo@example.com").sends(f"{ticket('PAT')}claim/")
    assert "prove that" in signed_in("new@example.com", proved=False).sends(
        f"{ticket('PAT')}claim/"
    )
    assert not Claim.objects.exists()


def test_with_no_link_she_asks_and_staff_decide(cast, clock, mailoutbox):
    play(cast, "01-05", "PAT DOYLE 4-2, PAT KING 2-4, JO 1-5")
    pat, page = signed_in("pat@example.com"), "/manage/v/tap-room/claims/"
    for _ in range(2):
        assert "DOYLE" not in pat.sends("/v/tap-room/claim/", name="Pat Doyle", note="In January")
    (asked,) = cast.manager.get("venues/tap-room/claims/").json()["results"]
    assert ([each["name"] for each in asked["candidates"]], nights(pat)) == (
        ["PAT DOYLE", "PAT KING"],
        0,
    )
    assert "1 player asks for her history" in cast.manager.sees("/manage/v/tap-room/")
    clock.shift(601)
    run_due()
    cast.manager.sends(page, claim=asked["id"], player=asked["candidates"][0]["id"])
    assert "has been approved" in cast.manager.sends(page, claim=asked["id"])
    run_due()
    assert sorted(each.to[0].split("@")[0] for each in mailoutbox) == ["manager", "owner", "pat"]
    assert nights(pat) == 1
    cast.manager.post(f"claims/{asked['id']}/answer/", {"player": None})
    assert nights(pat) == 0


def test_a_claim_changes_no_table_but_is_the_first_duplicate_suggested(cast):
    season = Season(cast)
    play(cast, "01-05", "Patricia Doyle 4-2, Bo 2-4")
    play(cast, "01-12", "TRISH 4-2, Bo 2-4")
    her = signed_in(player(cast.venue, "Patricia Doyle").email)
    her.post("me/claims/", {"ticket": ticket("TRISH").split("/")[2]})
    assert (nights(her), len(season.rows())) == (2, 3)
    assert "She says that both are her" in cast.manager.sees(
        f"/manage/league/{season.league.pk}/players/"
    )
