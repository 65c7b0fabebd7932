from django.test import Client

from core.accounts.models import Token

PAGE = "/manage/tokens/"


def status(secret):
    return (
        Client().get("/api/v1/leagues/", headers={"Authorization": f"Bearer {secret}"}).status_code
    )


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(cast):
    fields = {"make": "", "name": "Till", "read_only": "on", "venue_id": cast.venue.pk}
    secret = cast.host.browser.post(PAGE, fields).context["secret"]
    assert "a token of this name" in cast.host.sends(PAGE, fields)
    token = Token.objects.values().get()
    assert secret not in cast.host.sees(PAGE) + str(token)
    assert (token["read_only"], token["venue_id"]) == (True, cast.venue.pk)
    cast.owner.sends(PAGE, revoke=token["id"])
    assert status(secret) == 200
    cast.host.confirms(PAGE, revoke=token["id"])
    assert status(secret) == 401
