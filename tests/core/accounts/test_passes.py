from urllib.parse import urlsplit

from django.test import Client


def issue(cast):
    return urlsplit(cast.owner.browser.post("/sign-in/phone/").context["link"]).path


def signs_in(link, method="post"):
    phone = Client()
    getattr(phone, method)(link)
    return phone.get("/manage/v/tap-room/").status_code == 200


def test_a_pass_signs_one_phone_in_and_opening_it_does_not(cast):
    link = issue(cast)
    assert [signs_in(link, "get"), signs_in(link), signs_in(link)] == [False, True, False]


def test_a_pass_lasts_five_minutes(cast, clock):
    link = issue(cast)
    clock.shift(301)
    assert not signs_in(link)
