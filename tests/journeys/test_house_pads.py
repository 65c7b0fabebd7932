"""Score on the pads of houses that name rolls, grab the dice or ring on any bunco."""

from playwright.sync_api import expect

from tests.journeys.steps import press

NAMED = [
    {"name": name, "dice": dice}
    for name, dice in {
        "Traveler": [2, 2, 2],
        "Run": [1, 2, 3],
        "White elephant": [6, 6, 6],
        "Snake": [1, 1, 1],
    }.items()
]


def keys_fit(page):
    undo = page.locator("#undo").bounding_box()
    keys = [each.bounding_box() for each in page.locator("[data-way=tally] .pad-key").all()]
    return undo["y"] + undo["height"] <= 640 and min(each["height"] for each in keys) >= 64


def test_a_plain_house_has_no_more_keys_and_no_more_questions(room_for):
    pad = room_for(8).start().pad(2)
    expect(pad.page.locator("[data-way=tally] .pad-key:visible")).to_have_count(8)
    pad.tap(1, "bunco")
    pad.shows(21, 0)


def test_a_named_roll_is_one_key_that_asks_who_rolled(room_for, examine):
    room = room_for(8, named_rolls=NAMED, wipeout=True, wipeout_face=3, pair_points=5).start()
    pad = room.pad(2)
    pad.tap(1, "two")
    assert keys_fit(pad.page)
    examine(pad.page, "keys")
    press(pad.page, "Traveler")
    examine(pad.page, "who")
    pad.page.locator("#who-choices .team-2").first.tap()
    pad.shows(5, 5)
    expect(pad.page.locator("#undo")).to_contain_text("Traveler · ")
    pad.undo()
    pad.shows(5, 0)

    paper = room.pad(1)
    paper.choose_way("Use paper")
    press(paper.page, "Enter the totals")
    for at, score in enumerate(("21", "9")):
        paper.page.locator("[name=score]").nth(at).fill(score)
    paper.page.locator("[data-named=Run]").nth(2).fill("2")
    paper.page.locator("[name=wipeouts]").nth(1).fill("1")
    examine(paper.page, "totals")
    press(paper.page, "Save the totals")
    pad.hears_bell()
    room.next()
    filed = room.staff("GET", f"{room.path}night/file/")
    totals = filed["rounds"][0]["log"][-1]
    assert (filed["format"], totals["named"]) == (2, {"Run": [0, 0, 2, 0]})
    assert totals["wipeouts"] == [0, 1, 0, 0]


def test_a_grab_is_one_more_question_and_counts_with_no_signal(room_for, examine):
    room = room_for(8, grab_points=2, bunco_rings=True).start()
    pad, head = room.pad(2), room.pad(1)
    pad.page.context.set_offline(True)
    pad.tap(1, "bunco")
    examine(pad.page, "grab")
    pad.page.locator("#grab-all button").nth(2).tap()
    pad.shows(23, 4)
    pad.says("Call out for the bell!")
    pad.page.context.set_offline(False)
    head.hears_bell()
    assert room.table(2)["score"] == [23, 4]
    pad.undo()
    head.hears_bell(rung=False)
    pad.shows(0, 0)
