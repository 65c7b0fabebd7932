"""Setting a night up on a running site, through its API."""

from uuid import uuid4

from tests.cast import email_of, name_of


def open_venue(staff, name="The Tap Room"):
    venue = {"name": name, "slug": "tap-room", "time_zone": "UTC", "currency": "USD"}
    return staff("POST", "venues/", venue)


def booked_event(site, staff, players, **rules):
    """The event, and each player's ticket link. `players` is a number, or their names."""
    names = list(map(name_of, range(players))) if isinstance(players, int) else players
    details = {"title": "Bunco", "starts_at": "2090-07-01T19:00Z", "published": True}
    event = staff("POST", "venues/tap-room/events/", {**details, "seats": len(names) + 4})
    staff("PUT", f"events/{event['id']}/rules/", {"preset": "bar", **rules})
    tickets = {}
    for number, name in enumerate(names):
        party = {"name": name, "email": email_of(name_of(number))}
        booking = site.api("POST", f"events/{event['id']}/bookings/", party)
        tickets[name] = booking["tickets"][0]["url"]
    return event, tickets


def started(staff, event):
    return staff("POST", f"events/{event['id']}/night/", {"players": "booked"})


def enter(site, table, round, **entry):
    body = {"id": str(uuid4()), "round": round, **entry}
    return site.api("POST", f"tables/{table['key']}/entries/", body)


def bunco(site, table, round=1):
    return enter(site, table, round, type="tally", score="bunco", seat=1)
