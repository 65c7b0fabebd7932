from core.outbox.runner import run_due

PAGE = "/manage/v/tap-room/staff/"


def roles(cast):
    return {each.user.email.split("@")[0]: each.role for each in cast.venue.staff.all()}


def test_an_owner_invites_by_email_once(cast, mailoutbox, online):
    for _ in range(2):
        cast.owner.sends(PAGE, invite="", email="New@Example.com", role="manager")
    run_due()
    assert roles(cast)["new"] == "manager"
    assert [(each.to, "List-Unsubscribe" in each.extra_headers) for each in mailoutbox] == [
        (["new@example.com"], True)
    ]


def test_with_no_mail_the_page_does_not_claim_to_have_sent_any(cast):
    assert "No mail went out" in cast.owner.sends(
        PAGE, invite="", email="new@example.com", role="host"
    )


def test_a_role_changes_and_ends_at_once(cast):
    member = cast.host.user.memberships.get().pk
    cast.owner.sends(PAGE, member=member, role="manager")
    assert cast.host.browser.get("/manage/v/tap-room/new-night/").status_code == 200
    assert "Take host@example.com off the staff?" in cast.owner.sends(
        PAGE, member=member, remove=""
    )
    assert roles(cast)["host"] == "manager"
    cast.owner.confirms(PAGE, member=member, remove="")
    assert cast.host.browser.get("/manage/v/tap-room/").status_code == 404


def test_the_last_owner_stays(cast):
    member = cast.owner.user.memberships.get().pk
    for fields in ({"remove": ""}, {"role": "host"}):
        assert "needs an owner" in cast.owner.sends(PAGE, fields, member=member)
    assert roles(cast)["owner"] == "owner"


def test_another_venues_staff_are_out_of_reach(cast):
    cast.outsider.sends(
        "/manage/v/elsewhere/staff/", member=cast.host.user.memberships.get().pk, remove=""
    )
    assert "host" in roles(cast)


def test_inviting_someone_on_the_staff_changes_nothing_and_claims_no_mail(cast, mailoutbox, online):
    page = cast.owner.sends(PAGE, invite="", email="Manager@example.com", role="host")
    run_due()
    assert "is already on the staff, with the role Manager" in page
    assert "gets an invitation" not in page
    assert (roles(cast)["manager"], mailoutbox) == ("manager", [])


def test_the_api_still_sets_the_role_at_once(cast):
    cast.owner.post("venues/tap-room/staff/", {"email": "manager@example.com", "role": "host"})
    assert roles(cast)["manager"] == "host"
    assert cast.venue.deeds.latest("pk").text == (
        "Changed the role of manager@example.com from Manager to Host."
    )


def test_a_page_from_before_a_change_of_role_does_not_undo_it(cast):
    member = cast.host.user.memberships.get().pk
    cast.owner.sends(PAGE, member=member, seen="host", role="owner")
    assert "nothing has changed" in cast.owner.sends(PAGE, member=member, seen="host", role="host")
    assert "Nothing was saved" in cast.owner.sends(PAGE, member=member, seen="host", role="manager")
    assert roles(cast)["host"] == "owner"


def test_an_owner_is_asked_before_she_gives_up_her_own_role(cast):
    cast.owner.sends(PAGE, member=cast.host.user.memberships.get().pk, role="owner")
    cast.owner.confirms(PAGE, member=cast.owner.user.memberships.get().pk, role="host")
    assert roles(cast)["owner"] == "host"
