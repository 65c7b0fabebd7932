from games.nights.models import Entrant


def test_canceling_a_booking_in_mid_game_says_that_she_is_still_seated(cast):
    ana, bo, *_others = cast.night(8).event.bookings.order_by("name")
    Entrant.objects.filter(player=bo.own_ticket.player).update(playing=False)
    said = [cast.host.sends(f"/manage/booking/{each.pk}/", cancel="") for each in (ana, bo)]
    assert all("booking is canceled" in each for each in said)
    assert ["The game still seats her party" in each for each in said] == [True, False]
    said = [cast.host.sends(f"/manage/booking/{each.pk}/", restore="") for each in (ana, bo)]
    assert ["is out of the game" in each for each in said] == [False, True]
