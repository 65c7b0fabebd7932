"""No tap is lost or counted twice, whatever the wifi and the server do."""

import pytest
from playwright.sync_api import Error

from tests.journeys.room import Room
from tests.journeys.steps import press, shows
from tests.running_site import eventually


@pytest.mark.embedded
def test_a_table_goes_offline_fails_to_reload_and_returns(room_for, look):
    room = room_for(8).start()
    pad, url = room.pad(2), room.table(2)["url"]
    pad.tap(1, "one")
    eventually(lambda: room.table(2)["score"] == [1, 0])
    pad.page.context.set_offline(True)
    pad.tap(2, "two", "mini", "one")
    pad.undo()
    pad.shows(1, 7)
    pad.says("Taps waiting: 4")
    look(pad.page, "offline")
    with pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
        pad.page.reload()
    pad.page.wait_for_url("chrome-error://chromewebdata/")
    pad.page.context.set_offline(False)
    pad.page = pad.page.context.new_page()
    pad.page.goto(url)
    pad.shows(1, 7)
    eventually(lambda: pad.page.evaluate("localStorage['headtable.taps']") == "[]")
    assert room.table(2)["score"] == [1, 7]


def test_a_pad_calls_no_tie_while_the_taps_that_break_it_are_unsent(room_for, look):
    room = room_for(8).start()
    pad = room.pad(2)
    pad.page.route("**/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    pad.tap(2, "two")
    room.bunco(1)
    pad.says("Confirm once your taps are sent.")
    assert not pad.page.locator("#roll-off").is_visible()
    look(pad.page, "unsent")
    pad.page.unroute("**/*")
    pad.says("are ahead")


def test_taps_that_miss_their_round_go_to_the_host(room_for, look):
    room = room_for(8).start()
    pad, host = room.pad(2), room.host()
    pad.page.context.set_offline(True)
    pad.tap(2, "two", "two")
    room.bunco(1)
    shows(host, "Gone quiet")
    look(host, "quiet")
    host.get_by_role("button", name=" won").first.tap()
    press(host, "Start round 2")
    shows(host, "Round 2 of 6")
    pad.page.context.set_offline(False)
    shows(host, "Late from table 2, round 1")
    pad.stay()
    pad.says("gone to the host")
    pad.shows(0, 0)
    eventually(lambda: host.locator("[name=ticked]:checked").count() == 2)
    look(host, "late")
    press(host, "Count the checked ones in round 1")
    shows(host, "They count now.")
    log = room.staff("GET", f"{room.path}night/file/")["rounds"][0]["log"]
    assert [entry["score"] for entry in log] == ["bunco", "two", "two"]


@pytest.mark.embedded
def test_twenty_fast_taps_count_once_each_though_answers_are_lost(room_for):
    room = room_for(8).start()
    pad, posts = room.pad(2), []

    def lose_some_answers(route):
        posts.append(route.request.post_data_json["id"])
        response = route.fetch()
        route.abort() if len(posts) in (3, 11) else route.fulfill(response=response)

    pad.page.route("**/entries/", lose_some_answers)
    keys = [pad.key(1, "one").bounding_box(), pad.key(2, "two").bounding_box()]
    for number in range(20):  # No waiting for the page, and in pairs on one spot.
        key = keys[number // 2 % 2]
        pad.page.touchscreen.tap(key["x"] + key["width"] / 2, key["y"] + key["height"] / 2)
        pad.page.wait_for_timeout(50)
    pad.shows(10, 20)
    eventually(lambda: pad.page.evaluate("localStorage['headtable.taps']") == "[]")
    assert (room.table(2)["score"], len(posts), len(set(posts))) == ([10, 20], 22, 20)
    assert pad.page.evaluate("visualViewport.scale") == 1
    assert [pad.key(1, "one").bounding_box(), pad.key(2, "two").bounding_box()] == keys
    assert min(keys[0]["width"], keys[0]["height"]) >= 64


def test_the_server_restarts_in_mid_round(start_site, new_phone):
    site = start_site("--no-sample")
    room = Room(site, 8, new_phone=new_phone).start()
    head, lower, host = room.pad(1), room.pad(2), room.host()
    lower.tap(1, "two")
    eventually(lambda: room.table(2)["score"] == [2, 0])
    site.server.kill()
    eventually(lambda: not site.answers())
    lower.tap(1, "one")
    head.tap(2, "bunco")
    head.says("call out for the bell")
    shows(host, "No connection")
    site.start("--no-sample")
    lower.hears_bell()
    shows(host, "Every table has a winner")
    eventually(lambda: [table["score"] for table in room.night["tables"]] == [[0, 21], [3, 0]])
