"""Test what someone on the waitlist is told of a move, an offer and the night's end."""

from datetime import timedelta

from bookings.events.planning import change_fields
from bookings.reservations.booking import book, cancel
from core.outbox.runner import run_due
from games.nights.hosting.starting import Players, start_night
from tests.cast import Game, party


def waiting_party(event):
    book(event, party("Ana", 4))
    return book(event, party("Rae"), waitlist=True)


def test_the_mail_about_a_move_does_not_read_as_if_she_had_a_seat(cast, online, mailoutbox):
    rae = waiting_party(event := cast.event(4))
    change_fields(event, {"starts_at": event.starts_at + timedelta(weeks=1)})
    run_due(), run_due()
    moved = {each.to[0]: each.body for each in mailoutbox if "has moved" in each.subject}
    assert "You are still on the waitlist" in moved.pop(rae.email)
    assert ["Your booking has moved with it" in each for each in moved.values()] == [True]


def test_her_ticket_stops_sending_her_to_the_host_once_the_night_is_over(cast):
    rae = waiting_party(event := cast.event(4))
    game = Game(start_night(event, Players.BOOKED))
    assert "If you are here, ask the host" in cast.nobody.sees(rae.get_absolute_url())
    game.play_round().finish()
    assert "This night is over" in cast.nobody.sees(rae.get_absolute_url())


def test_an_offer_says_what_a_seat_costs(cast, online, mailoutbox):
    rae = waiting_party(event := cast.event(4, price=1200, entry="door"))
    cancel(event.bookings.exclude(pk=rae.pk).get())
    run_due()
    (offer,) = (each.body for each in mailoutbox if "There is room" in each.subject)
    assert "$12 a seat, paid at the door." in offer
