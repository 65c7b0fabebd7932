"""Tests choosing an event's house rules."""


def put(cast, event, **rules):
    return cast.manager.api("PUT", f"events/{event.pk}/rules/", rules)


def test_an_unknown_setting_is_named(cast):
    response = put(cast, cast.event(), preset="bar", wipeouts=True)
    assert (response.status_code, list(response.json()["errors"])) == (400, ["wipeouts"])


def test_rules_can_change_until_the_first_entry(cast):
    game = cast.night()
    assert put(cast, game.event, preset="tiara", targets=[4, 5]).status_code == 200
    assert cast.host.get(game.path).json()["target"] == 4


def test_after_the_first_entry_only_sets_may_grow(cast):
    game = cast.night(preset="bunny")
    game.tap(2, "one/1")
    for frozen in ({"goal": 30}, {"sets": 2}, {"preset": "tiara"}):
        assert (
            put(cast, game.event, **{"preset": "bunny", **frozen}).json()["code"] == "rules_frozen"
        )
    assert put(cast, game.event, preset="bunny", sets=4).status_code == 200
    assert cast.host.get(game.path).json()["rounds"] == 24
