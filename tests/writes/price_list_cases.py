from tests.writes import Write

PACKAGES = ("bookings.price_lists",)
ONLY_READ = []
API = "/api/v1/events/<event_id>/price-list/"


def writes(scene):
    tickets, ids = {"tickets": [{"name": "Seat", "price": 2000}]}, {"event_id": scene.coming.pk}
    yield Write(f"PUT {API}", "Seat ($20)", tickets, ids)
    scene.send("PUT", f"events/{scene.coming.pk}/price-list/", **tickets)
    yield Write(f"DELETE {API}", "back to one price", {}, ids)
