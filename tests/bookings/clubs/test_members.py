"""Test adding and changing a club's members."""

from bookings.reservations.booking import book
from bookings.reservations.party import Party
from core.outbox.runner import run_due
from tests.bookings.open_page import OpenPage


def test_adding_again_adds_nobody_and_each_gets_her_link_once(club, mailoutbox):
    assert "They are all members" in club.add("Ana")
    assert "1 member is added" in club.add("Ana", "Sue")
    run_due()
    assert [club[each.to[0].split("@")[0].title()].key in each.body for each in mailoutbox] == [
        True
    ] * 6
    assert club["Sue"].kind == "regular"


def test_someone_who_has_played_here_keeps_her_history(club):
    player = book(club.event, Party("Eve", ""), by_staff=True).own_ticket.player
    club.add("Eve")
    assert club["Eve"].player == player
    assert "Eve:yes" in club.replies()


def test_a_line_that_cannot_be_read_or_a_second_ana_is_named_and_nothing_is_lost(club):
    for people, says in [
        ("Eve\n12345", "Line 2, “12345”: Not a name"),
        ("Eve\nAna, other@example.com", "add an initial"),
        ("Eve\nEve", "add an initial"),
        ("Eve eve@example", "is not an email address"),
    ]:
        page = club.cast.manager.sends(
            "/manage/v/tap-room/members/", add="", people=people, kind="regular"
        )
        assert (says in page, people in page) == (True, True)
    assert "add an initial" in club.edit("Bo", name="ana")
    assert club.cast.venue.members.count() == 6


def test_the_order_of_substitutes_decides_who_is_asked(club):
    for _ in range(2):
        club.cast.manager.sends(f"/manage/member/{club['Tam'].pk}/", before=club["Sue"].pk)
    club.ask()
    club.record("no", "Bo")
    assert club.replies().endswith("Tam:asked Sue:in_line")


def test_one_who_leaves_loses_her_link_her_seat_and_her_turn_and_can_come_back(club):
    club.ask()
    done = club.edit("Ana", asks=True, kind="former")
    assert "1 night is left with no hostess. Her booking for 1 night is canceled" in done
    club.event.refresh_from_db()
    assert club.cast.nobody.browser.get(club["Ana"].get_absolute_url()).status_code == 404
    assert (club.event.address, "Sue:asked" in club.replies()) == ("", True)
    club.add("Ana")
    assert "Ana:not_asked" in club.replies()


def test_a_corrected_name_or_email_reaches_her_coming_tickets(club):
    club.ask()
    club.edit("Bo", name="Beau", email="beau@example.com")
    assert club.event.bookings.get(name="Beau").email == "beau@example.com"
    assert "Beau:asked" in club.replies()


def test_her_address_is_for_members_only(club):
    event, her = club.event.pk, club["Bo"]
    for path in (her.get_absolute_url(), f"/club/{her.feed_key}/calendar.ics"):
        assert "1 Elm Street" in club.cast.nobody.sees(path)
    public = [
        *("/", "/calendar.ics", f"/e/{event}/", f"/e/{event}/calendar.ics", f"/e/{event}/rules/"),
        *(f"/v/tap-room/{each}" for each in ("", "embed/", "calendar.ics")),
        *(f"/api/v1/{each}" for each in (f"events/{event}/", "venues/tap-room/events/")),
        f"/club/{her.feed_key}/",
    ]
    for path in public:
        assert "Elm Street" not in club.cast.nobody.sees(path) + club.cast.outsider.sees(path), path


def test_a_page_left_open_does_not_make_her_a_regular_again(club):
    page = OpenPage(club.cast.manager, f"/manage/member/{club['Bo'].pk}/")
    club.edit("Bo", kind="substitute")
    page.send(address="2 Oak Road", save="")
    assert (club["Bo"].kind, club["Bo"].address) == ("substitute", "2 Oak Road")


def test_an_old_page_does_not_replace_her_new_link(club):
    path, shown = f"/manage/member/{club['Bo'].pk}/", club["Bo"].link_mark
    club.cast.manager.confirms(path, renew=shown)
    key = club["Bo"].key
    assert "replaced already" in club.cast.manager.sends(path, renew=shown)
    assert club["Bo"].key == key


def test_yes_for_the_rest_is_only_for_those_whom_the_page_counted(club):
    club.ask()
    shown = f"{club['Bo'].pk} {club['Cy'].pk}"
    club.cast.host.sends(club.page, all_yes=shown)
    assert "Bo:yes Cy:yes Di:asked" in club.replies()
