"""A volunteer scans a ticket inside the door's page, or falls back to a photo."""

from io import BytesIO
from types import SimpleNamespace
from uuid import uuid4

import pytest
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import expect

from tests.browser import PHONE, launch
from tests.journeys.steps import press, shows

FRAME = (640, 480)


def as_a_camera_sees(png, turn=20):
    """Return a code as it is held up in a dim room: turned, tilted, blurred and lit unevenly."""
    code = Image.open(BytesIO(png)).convert("L").resize((290, 290), Image.Resampling.LANCZOS)
    seen = Image.new("L", FRAME, 200)
    seen.paste(code.point(lambda each: 50 + each * 3 // 4), (175, 95))
    tilt = (1.15, 0.1, -40, 0, 1.2, -20, 0.0002, 0.0003)
    seen = seen.rotate(turn, Image.Resampling.BILINEAR, fillcolor=60).transform(
        FRAME, Image.Transform.PERSPECTIVE, tilt, Image.Resampling.BILINEAR, fillcolor=60
    )
    light = Image.linear_gradient("L").resize(FRAME).point(lambda each: 120 + each // 2)
    return ImageChops.multiply(seen.filter(ImageFilter.GaussianBlur(0.8)), light)


def as_a_file(picture, kind="JPEG"):
    picture.save(file := BytesIO(), kind)
    return file.getvalue()


@pytest.fixture
def room(room_for):
    """The room has Ana, Bo and a volunteer's link. `seen` is the code on Bo's own ticket page."""
    room = room_for(["Ana Reyes", "Bo Okafor"])
    volunteer = {"id": str(uuid4()), "name": "Val"}
    room.link = room.staff("POST", f"{room.path}volunteers/", volunteer)["url"]
    ticket = room.phone(room.tickets["Bo Okafor"], device_scale_factor=2)
    room.seen = as_a_camera_sees(ticket.locator(".qr").first.screenshot())
    return room


def sends_a_photo(page, picture):
    with page.expect_file_chooser() as chooser:
        press(page, "Take a photo of a ticket")
    chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture})


def test_the_camera_finds_her_party_with_no_reader_in_the_browser(room, browser, tmp_path, look):
    film, gray = tmp_path / "ticket.y4m", b"\x80" * (FRAME[0] * FRAME[1] // 2)
    heading = f"YUV4MPEG2 W{FRAME[0]} H{FRAME[1]} F10:1 Ip A1:1 C420jpeg\nFRAME\n"
    film.write_bytes(heading.encode() + room.seen.tobytes() + gray)
    camera = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}")
    playwright = SimpleNamespace(chromium=browser.browser_type)
    with launch(playwright, "--use-fake-ui-for-media-stream", *camera) as with_a_camera:
        val = with_a_camera.new_context(**PHONE).new_page()
        val.add_init_script("delete window.BarcodeDetector")  # As on an iPhone.
        val.goto(room.link)
        press(val, "Scan tickets")
        shows(val, "This is Bo Okafor’s ticket.")
        expect(val.locator(".party:visible")).to_have_count(1)
        look(val, "1-scanned")
        press(val, "Check in Bo Okafor")
        shows(val, "1 here")
        expect(val.locator(".party:visible")).to_have_count(1)
        press(val, "Stop scanning")
        assert val.evaluate("document.querySelector('video').srcObject") is None
        press(val, "Scan tickets")
        shows(val, "Bo Okafor was already checked in at")
        press(val, "Show everyone")
        expect(val.locator(".party:visible")).to_have_count(2)


def test_over_plain_http_a_photo_or_a_handheld_scanner_does_instead(room, examine):
    val = room.phone(room.link.replace("127.0.0.1", "laptop.test"))
    expect(val.locator("#scan-start")).to_be_hidden()
    for no_code in (b"Not a picture", as_a_file(Image.new("L", FRAME))):
        sends_a_photo(val, no_code)
        shows(val, "No code could be read in that photo.")
    sends_a_photo(val, as_a_file(room.seen.resize((3200, 2400))))
    shows(val, "This is Bo Okafor’s ticket.")
    examine(val, "1-photo")
    val.get_by_label("Find a name").fill(room.tickets["Ana Reyes"])
    val.keyboard.press("Enter")
    shows(val, "This is Ana Reyes’s ticket.")
    assert "/door/" in val.url


@pytest.mark.parametrize(
    ("error", "said"),
    [("NotAllowedError", "not allowed to use the camera"), ("NotFoundError", "No camera could")],
)
def test_a_camera_that_does_not_open_says_why(room, error, said):
    val = room.phone(room.link)
    refuse = "() => Promise.reject(new DOMException('', name))"
    val.evaluate(f"(name) => {{ navigator.mediaDevices.getUserMedia = {refuse}; }}", error)
    press(val, "Scan tickets")
    shows(val, said)
    expect(val.locator("#scan-photo")).to_be_visible()


def test_a_browser_that_reads_codes_sends_no_picture(room):
    val, link = room.phone(room.link), room.tickets["Ana Reyes"]
    val.evaluate(
        """(link) => {
            const canvas = document.createElement("canvas");
            setInterval(() => canvas.getContext("2d").fillRect(0, 0, 9, 9), 100);
            navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
            window.BarcodeDetector = class {
                static getSupportedFormats = async () => ["qr_code"];
                detect = async () => [{ rawValue: link }];
            };
        }""",
        link,
    )
    with val.expect_request("**/scan/") as sent:
        press(val, "Scan tickets")
    shows(val, "This is Ana Reyes’s ticket.")
    assert (link in sent.value.post_data, "picture" in sent.value.post_data) == (True, False)
