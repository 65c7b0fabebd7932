"""These helpers import a guest list through the API, and say who then has a seat."""

from django.core.files.uploadedfile import SimpleUploadedFile

from bookings.reservations.checkin import guest_list


def send(cast, event, text, **fields):
    """Import a list, and return the answer's body."""
    file = SimpleUploadedFile("list.csv", text.encode())
    path = f"/api/v1/events/{event.pk}/guest-list/"
    return cast.host._api.post(path, {"file": file, **fields}).json()


def changes(answer):
    return [f"{each['change']} {each['name']}" for each in answer["changes"]]


def names(event):
    return [each.player.name for each in guest_list(event)]


def ticket_of(event, name):
    return guest_list(event).get(player__name=name)
