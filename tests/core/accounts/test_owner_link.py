from core.accounts import owner
from core.accounts.models import User


def test_opening_the_link_changes_nothing(cast):
    assert cast.nobody.browser.get(owner.claim_path()).status_code == 200
    assert not owner.has_owner()


def test_the_link_signs_in_an_owner_once(cast, client):
    path = owner.claim_path()
    response = cast.nobody.browser.post(path, {"email": "First@Example.com"}, follow=True)
    assert "Open your venue" in response.text
    assert client.post(path, {"email": "second@example.com"}).status_code == 410
    assert User.objects.get(is_site_owner=True).email == "first@example.com"
    assert owner.claim_path() is None


def test_a_made_up_link_does_nothing(cast):
    response = cast.nobody.browser.post("/welcome/0123abcd/", {"email": "a@example.com"})
    assert response.status_code == 404
    assert not owner.has_owner()
