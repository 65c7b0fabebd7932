import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from bookings.events.models import Event
from core.pictures.storage import redrawn
from core.refusal import Invalid

VENUE = {"name": "Tap", "time_zone": "UTC", "currency": "USD", "locale": "en-US", "accent": "plum"}
NIGHT = {"title": "Bunco", "day": "2090-07-01", "time": "19:00", "seats": 12, "preset": "bar"}
ORIENTATION, ARTIST = 0x0112, 0x013B


def picture(mode="RGB", size=(40, 20), kind="PNG", **options):
    content = io.BytesIO()
    Image.new(mode, size).save(content, kind, **options)
    return content.getvalue()


def upload_logo(cast, content):
    logo = SimpleUploadedFile("logo.png", content)
    page = cast.owner.sends("/manage/v/tap-room/edit/", VENUE, new_logo=logo)
    cast.venue.refresh_from_db()
    return page


def served(cast):
    return Image.open(
        io.BytesIO(cast.nobody.browser.get(f"/pictures/{cast.venue.logo}").getvalue())
    )


@pytest.mark.parametrize(
    ("mode", "size", "kind"),
    [("RGB", (4000, 2000), "JPEG"), ("L", (11000, 5500), "JPEG"), ("P", (800, 400), "PNG")],
)
def test_a_phones_photo_is_turned_upright_shrunk_and_stripped(cast, mode, size, kind):
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, ARTIST: "Ana"})
    upload_logo(cast, picture(mode, size, kind, exif=exif))
    assert (served(cast).size, dict(served(cast).getexif())) == ((200, 400), {})
    assert cast.venue.logo in cast.nobody.sees("/v/tap-room/")


@pytest.mark.parametrize(
    ("mode", "kind", "becomes"),
    [
        ("RGBA", "PNG", "RGBA"),
        ("CMYK", "JPEG", "RGB"),
        ("P", "GIF", "RGB"),
        ("I;16", "PNG", "RGB"),
        ("RGB", "WEBP", "RGB"),
    ],
)
def test_ordinary_pictures_are_read(cast, mode, kind, becomes):
    upload_logo(cast, picture(mode, kind=kind))
    assert served(cast).mode == becomes


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (lambda: b"<svg onload='alert(1)'/>", "cannot be read"),
        (lambda: picture(size=(500, 500))[:200], "cannot be read"),
        (lambda: picture("1", (9000, 9000)), "more than 65 megapixels"),
        (lambda: picture("1", (8000, 8000)), "more than 25 megapixels. Save it as a JPEG"),
        (lambda: picture() + bytes(10 * 1024 * 1024), "larger than 10 MB"),
        (lambda: b"", "is empty"),
    ],
)
def test_other_files_are_refused_with_the_cause(cast, content, says):
    assert 'role="alert">This' in (page := upload_logo(cast, content()))
    assert (says in page.partition('role="alert"')[2], cast.venue.logo) == (True, "")


def test_a_nights_picture_outlives_a_mistake_elsewhere_in_the_form(cast):
    path, file = "/manage/v/tap-room/new-night/", SimpleUploadedFile("a.png", picture())
    form = cast.manager.browser.post(path, {**NIGHT, "seats": 0, "new_picture": file}).context[
        "form"
    ]
    cast.manager.sends(path, NIGHT, picture=form["picture"].value())
    assert Event.objects.get().picture.endswith(".jpg")


def test_a_progressive_jpeg_has_the_lower_limit():
    Image.new("L", (5200, 5000)).save(file := io.BytesIO(), "JPEG", progressive=True)
    with pytest.raises(Invalid, match="more than 25 megapixels"):
        redrawn(file, 100)
