"""Tests the score pad."""

from random import Random
from uuid import uuid4

import pytest

from bookings.reservations.models import Ticket
from games.nights.hosting import attendance
from games.nights.models import Entry
from games.nights.play import taps

ONE = {"type": "tally", "score": "one", "team": 1}


def test_the_site_rolls_once_for_an_id_and_only_the_host_can_undo_it(cast):
    game, id = cast.night(), str(uuid4())
    first, again = (game.send(cast.nobody, 2, type="roll", on_screen=True, id=id) for _ in range(2))
    (entry,) = first["pad"]["entries"]
    assert (again, len(entry["dice"]), entry["can_undo"]) == (first, 3, False)
    for person in (cast.nobody, cast.outsider):
        assert game.send(person, 2, type="undo", undoes=id)["code"] == "host_only"
    assert game.send(cast.host, 2, type="undo", undoes=id)["pad"]["entries"] == []


def test_dice_on_screen_are_not_rolled_again_when_they_ring(cast, monkeypatch):
    game, made = cast.night(targets=[2]), []

    class TwosFirst(Random):
        def randint(self, low, high):
            made.append(2 if len(made) < 3 else 5)
            return made[-1]

    monkeypatch.setattr(taps, "SystemRandom", TwosFirst)
    table = game.send(cast.nobody, 1, type="roll", on_screen=True)
    assert (table["bell"], table["pad"]["cheer"]["word"], made) == (True, "Bunco", [2, 2, 2])


def test_a_phone_cannot_choose_dice_and_call_them_the_sites(cast):
    problem = cast.night().send(cast.nobody, 2, type="roll", on_screen=True, dice=[1, 1, 1])
    assert list(problem["errors"]) == ["on_screen"]


def test_whoever_taps_or_takes_over_keeps_score_for_that_round(cast):
    game, first, second = cast.night(), str(uuid4()), str(uuid4())
    table = game.send(cast.nobody, 2, **ONE, phone=first, phone_seat=3)
    assert table["pad"]["keeper"] == {
        "phone": first,
        "text": f"{game.entrant(2, 3).public_name} is keeping score",
    }
    assert (
        game.send(cast.nobody, 2, type="take_over", phone=second)["pad"]["keeper"]["phone"]
        == second
    )
    assert game.send(cast.nobody, 2, **ONE, phone=first)["code"] == "round_closed"
    game.play_round().next()
    assert game.send(cast.nobody, 2, **ONE)["pad"]["keeper"] is None


def test_a_short_code_opens_its_table_however_it_is_typed_until_the_night_ends(cast):
    game = cast.night()
    table = game.table(2)
    typed = {"code": f" {table.code[:4].lower()}-{table.code[4:]} "}
    assert cast.nobody.browser.post("/join/", typed).url == table.get_absolute_url()
    game.finish()
    assert "No table in play has this code" in cast.nobody.browser.post("/join/", typed).text


@pytest.mark.parametrize("upset", [None, "sit-outs", "a pin", "a leaver"])
def test_pad_ticket_and_screen_say_where_next_only_when_it_is_certain(cast, upset):
    game = cast.night(players=14 if upset == "sit-outs" else 12, preset="tiara").play_round()
    if upset == "a pin":
        attendance.pin(game.entrant(1, 1), 1, by=cast.host.user)
    if upset == "a leaver":
        attendance.leave(game.entrant(1, 1), by=cast.host.user)
    pad = game.send(cast.nobody, 2, type="confirm")["pad"]["stage"]["detail"]
    ticket = cast.nobody.browser.get(
        game.entrant(2, 1).player.tickets.get().get_absolute_url()
    ).text
    screen = cast.nobody.browser.get(f"/screen/{game.night.screen_key}/").text
    assert "You won!" in ticket
    assert ["go to table 3" in pad, "Go to table 3" in ticket, "To 3" in screen] == [not upset] * 3


def test_a_practice_round_plays_by_the_nights_rules_and_stores_nothing(cast, client):
    event = cast.event(booked=1)
    cast.manager.api("PUT", f"events/{event.pk}/rules/", {"preset": "bunny", "goal": 7})
    path = f"{Ticket.objects.get().get_absolute_url()}practice/"
    state = client.get(path).context["state"]

    def send(**entry):
        body = {"id": str(uuid4()), "round": 1, "round_id": state["round_id"], **entry}
        return client.post(f"{path}entries/", body, "application/json").json()

    assert (
        send(type="tally", score="mini", seat=1)["pad"]["entries"][0]["label"] == "Birdie · Ana R."
    )
    assert send(type="tally", score="two", team=1).items() >= {"bell": True, "winner": 1}.items()
    assert send(**ONE)["code"] == "stopped"
    assert "stay here" in send(type="confirm")["pad"]["stage"]["detail"]
    assert client.get(path).context["state"]["score"] == [0, 0]
    assert not Entry.objects.exists()
