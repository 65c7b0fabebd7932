"""Tests that a stake or a prize keeps its currency when its venue takes another."""

import pytest

from core.refusal import Refused
from core.venues.models import Venue
from games.nights.hosting.rule_changes import choose_rules, copy_rules
from games.nights.house import House
from games.nights.house.choices import rules_choices
from games.nights.models import SavedRules
from games.rules.presets import TIARA
from tests.games.houses.editing import EDITOR, LIST, agreeing_to, as_shown, save, send


def move_to_yen(cast):
    Venue.objects.filter(pk=cast.venue.pk).update(currency="JPY")
    cast.venue.refresh_from_db()


@pytest.fixture
def ours(cast):
    save(cast, EDITOR + "bunny", name="Ours")
    return SavedRules.objects.get()


def test_a_planned_night_keeps_its_dollars_in_the_editor_and_the_api(cast):
    event = cast.event()
    path, api = f"/manage/e/{event.pk}/rules/", f"events/{event.pk}/"
    move_to_yen(cast)
    cast.manager.api("PUT", f"{api}rules/", {"preset": "bunny"})
    assert "puts $5 into the pot" in save(cast, path, preview="")
    save(cast, path, goal=25)
    answer = cast.manager.get(f"{api}house/").json()
    assert (answer["stake"], answer["currency"]) == (500, "USD")
    save(cast, f"{path}?from=tiara", name="From the night")
    assert House.of(event).prizes.prizes[0].amount == 3000
    assert SavedRules.objects.get().currency == "USD"


def test_saved_rules_keep_their_dollars_until_she_enters_yen(cast, ours):
    move_to_yen(cast)
    path = f"{EDITOR}{ours.pk}"
    assert "puts $5 into the pot" in save(cast, path, preview="")
    save(cast, path, goal=25)
    ours.refresh_from_db()
    assert (ours.prizes["stake"], ours.currency) == (500, "USD")
    assert "in another currency ($5)" in save(cast, f"{path}&new_amounts")
    save(cast, f"{path}&new_amounts", stake=500)
    ours.refresh_from_db()
    assert (ours.prizes["stake"], ours.currency) == (500, "JPY")
    assert "$5 stake" in cast.manager.sees(LIST)


def test_saved_dollars_are_offered_last_for_a_night_in_yen_and_refused(cast, ours):
    move_to_yen(cast)
    *_presets, last = rules_choices(cast.venue).values()
    assert last.blurb == "Your own rules, with amounts in USD."
    form = {"title": "A", "day": "2090-07-01", "time": "19:00", "seats": 8, "preset": ours.pk}
    assert "USD" in cast.manager.sends("/manage/v/tap-room/new-night/", form)
    assert not cast.venue.events.exists()


def test_an_update_leaves_a_night_in_another_currency_alone(cast, ours):
    path, in_dollars = f"{EDITOR}{ours.pk}", cast.event()
    choose_rules(in_dollars, House.stored(ours))
    move_to_yen(cast)
    save(cast, f"{path}&new_amounts", stake=500)
    choose_rules(in_yen := cast.event(), House.stored(SavedRules.objects.get()))
    save(cast, path, stake=700)
    question = cast.manager.sends(LIST, update=ours.pk)
    assert "it is in another currency" in question
    cast.manager.sends(LIST, agreeing_to(question), update=ours.pk)
    assert [House.of(each).prizes.stake for each in (in_dollars, in_yen)] == [500, 700]


def test_a_nights_editor_asks_again_for_amounts_in_another_currency(cast):
    save(cast, EDITOR + "tiara", name="Ours")
    move_to_yen(cast)
    event = cast.event()
    page = save(cast, f"/manage/e/{event.pk}/rules/?from={SavedRules.objects.get().pk}")
    assert "($30, $25, $5)" in page
    assert "Enter the amount" in page
    assert not House.of(event).has_money


def test_listed_rules_cannot_be_put_on_a_night_in_another_currency(cast, ours):
    move_to_yen(cast)
    (listed,) = cast.manager.get("venues/tap-room/houses/").json()["results"]
    answer = cast.manager.api("PUT", f"events/{cast.event().pk}/house/", listed)
    assert (answer.status_code, answer.json()["code"]) == (409, "other_currency")
    assert cast.manager.post("venues/tap-room/houses/", listed).json() == listed


def test_amounts_typed_before_the_change_are_not_saved_as_yen(cast):
    opened = as_shown(cast.manager, EDITOR + "bunny")
    move_to_yen(cast)
    assert "are now in JPY" in send(cast, EDITOR + "bunny", opened, name="Ours", stake=6).text
    assert not SavedRules.objects.exists()


def test_no_action_moves_an_amount_to_another_currency(cast):
    original = cast.event()
    choose_rules(original, House.from_preset(TIARA, "USD"))
    move_to_yen(cast)
    copy = cast.event()
    with pytest.raises(Refused, match="amounts in USD"):
        choose_rules(copy, House.of(original))
    copy_rules(original, copy)
    assert (House.of(copy).has_money, House.of(copy).rules) == (False, TIARA.rules)
