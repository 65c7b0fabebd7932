"""Test that a huge list or a hopeless repeat rule gets a short refusal."""

import pytest


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ({"guests": [""] * 200_000}, "no more than 19 elements"),
        ({"guest_answers": [0] * 200_000}, "no more than"),
        ({"answers": dict.fromkeys(map(str, range(50_000)))}, "at most 1000 keys"),
    ],
)
def test_a_list_is_measured_before_its_items_are_read(cast, more, says):
    party = {"name": "Ana", "email": "ana@example.com", **more}
    answer = cast.nobody.post(f"events/{cast.event().pk}/bookings/", party)
    ((message,),) = answer.json()["errors"].values()
    assert (answer.status_code, says in message) == (400, True)


def test_a_fault_that_many_items_share_is_told_once(cast):
    answer = cast.manager.post(f"events/{cast.event().pk}/suspects/", {"real": ["x"] * 5000})
    assert answer.json()["errors"] == {"real": ["Must be a valid UUID."]}


def test_a_repeat_rule_that_never_gives_a_date_is_refused(cast):
    rule = f"FREQ=MONTHLY;BYDAY=MO;BYSETPOS={','.join(map(str, range(40, 90)))};COUNT=3"
    plan = {"title": "Bunco", "seats": 12, "first": "2090-01-02T19:00", "repeat": rule}
    plan["published"] = True
    assert "no date at all" in cast.manager.post("venues/tap-room/series/", plan).json()["detail"]
