from uuid import uuid4

from bookings.causes.models import LedgerEntry
from tests.bookings.causes.test_cause import logo
from tests.writes import Write

PACKAGES = ("bookings.causes",)
ONLY_READ = ["/manage/e/<event_id>/benefit/"]
PAGE, API = "POST /manage/e/<event_id>/", "/api/v1/events/<event_id>/"
SPONSOR = "sponsors/<sponsor_id>/"


def writes(scene):
    yield Write(f"{PAGE}cause/", "for Pets, to raise $90", {"name": "Pets", "goal": 90, "save": ""})
    yield Write(f"{PAGE}cause/", "Removed the cause Pantry", {"remove": ""})
    yield Write(f"PUT {API}cause/", "is for Pets", {"name": "Pets"})
    yield Write(f"DELETE {API}cause/", "Removed the cause Pantry")
    sponsor = scene.benefit.event.sponsors.get()
    yield Write(f"{PAGE}sponsors/", "Added the sponsor Bank", {"sponsor-name": "Bank"})
    yield Write(f"{PAGE}sponsors/", "Removed the sponsor Shop", {"remove": sponsor.pk})
    yield Write(f"{PAGE}{SPONSOR}", "Changed the sponsor Bank", {"sponsor-name": "Bank"})
    yield Write(f"POST {API}sponsors/", "Added the sponsor Bank", {"name": "Bank"})
    yield Write(f"PUT {API}{SPONSOR}", "Changed the sponsor Bank", {"name": "Bank"})
    yield Write(f"DELETE {API}{SPONSOR}", "Removed the sponsor Shop")
    yield Write(f"PUT {API}{SPONSOR}logo/", "sponsor Shop", {"file": logo()}, is_multipart=True)
    entry = {"id": str(uuid4()), "what": "Rent", "amount": 45, "method": "cash"}
    yield Write(f"{PAGE}other-money/", "an expense of $45: Rent", entry | {"step": "expense"})
    yield Write(f"POST {API}ledger/lines/", "income of $0.45: Rent", entry)
    auction = LedgerEntry.objects.get()
    yield Write(f"{PAGE}other-money/", "Undid income of $90", {"undo": auction.uid})
    yield Write(f"POST {API}ledger/lines/<line_id>/undo/", "Undid income of $90")
