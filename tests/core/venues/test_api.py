from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image

from core.outbox.models import Job

VENUE = "venues/tap-room/"


def put_file(person, path, content):
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("a.png", content)})
    return person._api.put(f"/api/v1/{path}", body, content_type=MULTIPART_CONTENT).json()


def test_the_owner_changes_only_the_settings_that_she_names(cast):
    cast.owner.api("PATCH", VENUE, {"private": True})
    venue = cast.owner.api("PATCH", VENUE, {"name": "The Snug", "currency": "eur"}).json()
    assert (venue["name"], venue["currency"], venue["private"]) == ("The Snug", "EUR", True)
    assert "time_zone" in cast.owner.api("PATCH", VENUE, {"time_zone": "Mars"}).json()["errors"]
    assert cast.host.get("venues/").json()["results"] == [venue]


def test_a_logo_and_a_picture_are_set_and_removed(cast):
    Image.new("RGB", (900, 900)).save(file := BytesIO(), "PNG")
    picture = f"events/{cast.event().pk}/picture/"
    for path, field, side in ((f"{VENUE}logo/", "logo_url", 400), (picture, "picture_url", 900)):
        stored = cast.nobody.browser.get(put_file(cast.owner, path, file.getvalue())[field])
        assert Image.open(BytesIO(stored.getvalue())).size == (side, side)
        assert "file" in put_file(cast.owner, path, b"no picture")["errors"]
        assert cast.owner.api("DELETE", path).json()[field] is None


def test_staff_are_added_changed_and_removed_but_an_owner_stays(cast):
    new = cast.owner.post(f"{VENUE}staff/", {"email": "New@example.com", "role": "host"}).json()
    raised = cast.owner.post(f"{VENUE}staff/", {"email": "new@example.com", "role": "manager"})
    assert raised.json() == {**new, "role": "manager"}
    cast.owner.api("DELETE", f"{VENUE}staff/{cast.host.user.pk}/")
    refused = cast.owner.api("DELETE", f"{VENUE}staff/{cast.owner.user.pk}/")
    assert refused.json()["code"] == "last_owner"
    staff = cast.owner.get(f"{VENUE}staff/").json()["results"]
    assert [each["role"] for each in staff] == ["manager", "manager", "owner"]
    log = cast.owner.get(f"{VENUE}log/").json()["results"]
    assert (len(log), log[0]["by"], log[1]["what"]) == (
        4,
        "owner@example.com",
        "Changed the role of new@example.com from Host to Manager.",
    )


def test_failing_work_is_listed_and_retried(cast):
    failed = {"attempts": 32, "last_error": "550", "due_at": None, "arguments": {}}
    Job.objects.create(name="reservations.mail", venue_id=cast.venue.pk, **failed)
    assert cast.host.get(f"{VENUE}failures/").json()["results"][0]["error"] == "550"
    cast.host.post(f"{VENUE}failures/retry/")
    assert Job.objects.get().due_at
