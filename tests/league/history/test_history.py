from allauth.account.models import EmailAddress

from bookings.reservations.booking import Party, book
from core.accounts.models import User
from tests.cast import Person


def history(email, proved=True):
    user = User.objects.for_email(email)
    EmailAddress.objects.create(user=user, email=email, verified=proved)
    return Person(user).browser.get("/me/")


def test_a_proved_address_gathers_her_nights_at_every_venue(cast):
    cast.night().play_round().finish()
    cast.night(venue=cast.other_venue).play_round().finish()
    page = history("ana.reyes@example.com").text
    assert all(words in page for words in ("2 nights played", "The Tap Room", "Elsewhere"))


def test_an_unproved_address_gives_access_to_nothing(cast):
    cast.night().play_round().finish()
    cast.event(booked=1)
    page = history("ana.reyes@example.com", proved=False).text
    assert "prove that it is yours" in page
    assert "Tuesday bunco" not in page


def test_her_guests_tickets_are_not_hers(cast):
    hers, guests = book(cast.event(), Party("Ana", "ana@example.com", ("Bo",))).tickets.all()
    page = history("ana@example.com").text
    assert (hers.key in page, guests.key in page) == (True, False)
