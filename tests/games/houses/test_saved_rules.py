"""Tests that saved rules are never lost, and that a change to them can reach planned nights."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from games.houses.saved_rules import restorable
from games.nights.hosting.rule_changes import choose_rules
from games.nights.hosting.starting import Players, start_night
from games.nights.house import House
from games.nights.models import SavedRules
from tests.games.houses.editing import EDITOR, LIST, agreeing_to, as_shown, save, send

HOUSES = "venues/tap-room/houses/"


@pytest.fixture
def ours(cast):
    save(cast, EDITOR + "bunny", name="Ours", goal=25)
    return SavedRules.objects.get()


def goal():
    return House.stored(SavedRules.objects.get(name="Ours")).rules.goal


def night_with(cast, saved, **more):
    event = cast.event(**more)
    choose_rules(event, House.stored(saved))
    return event


def update_nights(cast, saved):
    question = cast.manager.sends(LIST, update=saved.pk)
    return question, cast.manager.sends(LIST, agreeing_to(question), update=saved.pk)


@pytest.mark.parametrize("on_a_night", [False, True])
def test_a_name_in_use_is_replaced_only_after_asking(cast, ours, on_a_night):
    path = f"/manage/e/{cast.event().pk}/rules/" if on_a_night else EDITOR + "bar"
    page = save(cast, path, name="Ours", goal=30)
    assert "You already have rules called “Ours”: 18 rounds to 25 · $5 stake" in page
    assert goal() == 25
    for _ in range(2):
        save(cast, path, name="Ours", goal=30, **agreeing_to(page))
    assert (goal(), cast.venue.earlier_rules.count()) == (30, 1)


def test_restoring_keeps_the_rules_that_it_displaces(cast, ours):
    save(cast, f"{EDITOR}{ours.pk}", goal=30)
    for expected in (25, 30, 25):
        (earlier,) = restorable(cast.venue)
        for _ in range(2):
            cast.manager.sends(LIST, restore=earlier.pk)
        assert goal() == expected


def test_a_stale_restore_replaces_nothing_that_its_page_did_not_show(cast, ours):
    save(cast, f"{EDITOR}{ours.pk}", goal=30)
    (row,) = cast.manager.browser.get(LIST).context["earlier"]
    save(cast, f"{EDITOR}{ours.pk}", goal=40)
    assert "nothing was restored" in cast.manager.sends(LIST, restore=row.rules.pk, seen=row.seen)
    assert goal() == 40


def test_deleting_can_be_undone(cast, ours):
    for _ in range(2):
        page = cast.manager.browser.post(f"/manage/rules/{ours.pk}/delete/", follow=True)
        assert "Deleted “Ours”" in page.text
    undo = page.context["just_deleted"]
    cast.manager.sends(LIST, restore=undo.rules.pk, seen=undo.seen)
    assert (SavedRules.objects.get(), goal(), restorable(cast.venue)) == (ours, 25, [])


def test_an_edit_of_rules_that_were_deleted_meanwhile_is_saved(cast, ours):
    opened = as_shown(cast.manager, f"{EDITOR}{ours.pk}")
    cast.manager.api("DELETE", f"houses/{ours.pk}/")
    send(cast, f"{EDITOR}{ours.pk}", opened, goal=30)
    assert goal() == 30


def test_the_api_replaces_at_once_and_lists_and_restores_the_earlier_rules(cast, ours):
    event = night_with(cast, ours)
    answer = cast.manager.post(HOUSES, {"name": "Ours", "rules": {"preset": "bar"}})
    assert (answer.status_code, answer.json()["id"], goal()) == (201, str(ours.pk), 21)
    assert House.of(event).rules.goal == 25
    updated = cast.manager.post(f"houses/{ours.pk}/update-nights/").json()
    assert (updated["updated"], House.of(event).rules.goal) == ([str(event.pk)], 21)
    (earlier,) = cast.manager.get(f"{HOUSES}earlier/").json()["results"]
    assert (earlier["stake"], earlier["currency"], earlier["was_deleted"]) == (500, "USD", False)
    theirs = cast.outsider.post("venues/elsewhere/houses/restore/", {"id": earlier["id"]})
    assert theirs.status_code == 404
    cast.manager.post(f"{HOUSES}restore/", {"id": earlier["id"]})
    assert goal() == 25


def test_an_edit_offers_to_update_only_the_untouched_nights_to_come(cast, ours):
    first, second, changed = (night_with(cast, ours) for _ in range(3))
    choose_rules(changed, House.of(changed).with_sets(1))
    playing = night_with(cast, ours, booked=4)
    start_night(playing, Players.BOOKED)
    past = night_with(cast, ours, starts_at=timezone.now() - timedelta(days=2))
    events = [first, second, changed, playing, past, cast.event()]
    assert "Update 2 planned nights" in save(cast, f"{EDITOR}{ours.pk}", goal=30)
    assert House.of(first).rules.goal == 25
    question, done = update_nights(cast, ours)
    assert "2 nights get these rules" in question
    assert "Updated 2 planned nights. 1 night keeps its rules" in done
    assert [House.of(each).rules.goal for each in events] == [30, 30, 25, 25, 25, 21]
    assert "No planned night needs" in cast.manager.sends(LIST, update=ours.pk)


def test_the_offer_outlasts_a_second_edit_and_follows_a_restore(cast, ours):
    event = night_with(cast, ours)
    for new_goal in (30, 40):
        save(cast, f"{EDITOR}{ours.pk}", goal=new_goal)
    update_nights(cast, ours)
    assert House.of(event).rules.goal == 40
    cast.manager.sends(LIST, restore=restorable(cast.venue)[-1].pk)
    update_nights(cast, ours)
    assert House.of(event).rules.goal == 25


def test_a_night_that_changes_after_the_question_is_left_alone(cast, ours):
    events = [night_with(cast, ours) for _ in range(2)]
    save(cast, f"{EDITOR}{ours.pk}", goal=30)
    question = cast.manager.sends(LIST, update=ours.pk)
    choose_rules(events[0], House.of(events[0]).with_sets(1))
    assert "Update 1 night" in cast.manager.sends(LIST, agreeing_to(question), update=ours.pk)
    assert [House.of(each).rules.goal for each in events] == [25, 25]


def test_rules_that_a_night_took_in_its_own_editor_are_followed_too(cast, ours):
    named, nameless = cast.event(), cast.event()
    save(cast, f"/manage/e/{named.pk}/rules/?from={ours.pk}")
    choose_rules(nameless, replace(House.stored(ours), name=""))
    assert House.of(named).name == "Ours"
    assert "Update 2 planned nights" in save(cast, f"{EDITOR}{ours.pk}", goal=30)


def test_a_night_with_a_preset_does_not_follow_saved_rules_that_copied_it(cast):
    save(cast, EDITOR + "bar", name="Ours")
    event = cast.event()
    choose_rules(event, House.of(event))
    assert "planned night" not in save(cast, f"{EDITOR}{SavedRules.objects.get().pk}", goal=30)


def test_a_name_that_differs_only_in_its_capitals_is_in_use_too(cast, ours):
    assert "You already have rules called “Ours”" in save(cast, EDITOR + "bar", name="ours")
