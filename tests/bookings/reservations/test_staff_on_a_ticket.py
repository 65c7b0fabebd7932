"""Test what staff may do through someone else's ticket."""

from core.audit.models import LogEntry
from tests.bookings.payments.shop import Shop
from tests.cast import statuses


def test_only_a_manager_causes_a_refund_there_and_it_is_recorded_as_hers(cast, stripe, clock):
    shop = Shop(cast, stripe, clock)
    ana = shop.sells(shop.event(), "Ana", 2)
    own, guest = ana.booking.tickets.all()
    link, drop = own.get_absolute_url(), {"party": "", own.pk.hex: "Ana", "drop": guest.pk}
    for page, fields in [
        ("change", drop),
        ("answer", {"no": ""}),
        ("change", {"hand_over": "", "name": "Host", "email": "host@example.com"}),
    ]:
        assert "only a manager can refund it" in cast.host.sends(f"{link}{page}/", fields)
    assert (statuses(ana.booking), ana.payment.refunds.count()) == ("confirmed", 0)

    assert "$15 is refunded" in cast.manager.sends(f"{link}change/", drop)
    entry = LogEntry.objects.latest("pk")
    assert (entry.by, entry.text) == (
        cast.manager.user,
        "Gave up 1 seat of Ana’s booking: an unnamed guest.",
    )
