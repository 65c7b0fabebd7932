"""A first-time player whose phone shows text at twice the usual size."""

from playwright.sync_api import expect

from tests.journeys.pad import Pad
from tests.journeys.steps import fill_in, press, shows

ON_TOP = """(each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  const reaches = (down) => each.contains(document.elementFromPoint(x + width / 2, y + down));
  return reaches(2) && reaches(height - 2);
}"""


def test_she_books_loses_her_ticket_finds_it_and_keeps_score(room_for, new_phone):
    room, phone = room_for(1), new_phone()
    phone.context.new_cdp_session(phone).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    phone.goto(room.event["url"])
    phone.get_by_label("How many seats?").select_option("3")
    fill_in(phone, "Ruth Olsen")
    shows(phone, "Guest of Ruth Olsen")

    phone.goto(room.site.url)
    press(phone, "Find my ticket")
    press(phone, "Ruth Olsen · Bunco")
    room.start()
    press(phone, "Keep score for my table")
    pad = Pad(phone)
    pad.says("Ruth’s guest")
    assert phone.evaluate("matchMedia('(max-width: 12em)').matches")
    pad.tap(1, "two", "bunco")
    pad.shows(23, 0)
    expect(phone.locator("#confirm")).to_be_enabled()
    expect(phone.locator(".unsteady")).to_have_count(0)  # It briefly ignores a double tap.
    for each in phone.locator("main button:visible").all():
        assert each.evaluate(ON_TOP), each.inner_text()
    pad.confirm()
    expect(phone.locator("#confirm")).to_be_hidden()
