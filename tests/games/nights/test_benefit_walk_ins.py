"""Test how the host hears of a walk-in whom a benefit's door lets in after the start."""

import pytest
from django.urls import reverse

from tests.bookings.door.desks import staffs_door, volunteers_door
from tests.bookings.price_lists.benefit import Benefit


@pytest.fixture
def benefit(cast):
    benefit = Benefit(cast)
    benefit.books("Bo", 4, benefit.table)
    cast.host.post(f"events/{benefit.event.pk}/night/", {"players": "booked"})
    return benefit


def test_the_console_looks_for_walk_ins_though_everyone_who_booked_is_playing(benefit, cast):
    assert 'data-seconds="4"' in cast.host.sees(f"/manage/e/{benefit.event.pk}/night/")


def test_only_staff_bring_her_in_from_her_bill(benefit, cast):
    host, button = staffs_door(benefit), "Bring Pat into the game"
    assert button not in volunteers_door(benefit).lets_in(name="Pat")
    pat = benefit.event.bookings.get(name="Pat")
    assert button in host.sees(f"bills/{pat.pk}/")
    cast.host.sends(
        reverse("late_walk_in", args=[benefit.event.pk]), {"arrive": pat.own_ticket.player_id}
    )
    assert button not in host.sees(f"bills/{pat.pk}/")
