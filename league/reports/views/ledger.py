"""These views show an event's ledger, and download it as a spreadsheet."""

from collections.abc import Iterator
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.events.access import staff_event
from bookings.events.models import Event
from core.sheets.writing import MEDIA_TYPES, Cell, download
from core.ui.money import major_units
from core.venues.models import Role
from league.reports.ledger import ledger_of
from league.reports.lines import Kind


@never_cache
@login_required
def ledger(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id, Role.MANAGER)
    book = ledger_of(event)
    groups = [
        (kind, total, lines)
        for kind, total in book.totals.items()
        if (lines := [each for each in book.lines if each.kind is kind])
    ]
    has_card_payments = any(each.kind is Kind.CARD for each in book.lines)
    context = {"event": event, "venue": event.venue, "ledger": book, "groups": groups}
    return render(
        request, "reports/ledger.html", {**context, "has_card_payments": has_card_payments}
    )


@never_cache
@login_required
def export(request: HttpRequest, event_id: UUID, kind: str) -> HttpResponse:
    event = staff_event(request, event_id, Role.MANAGER)
    if kind not in MEDIA_TYPES:
        raise Http404
    return download(
        slugify(f"{event.title} {event.local_start:%Y-%m-%d} money"), kind, _rows(event)
    )


def _rows(event: Event) -> Iterator[list[Cell]]:
    venue, currency = event.venue, event.venue.currency
    yield [
        _("Kind"),
        _("Name"),
        _("What"),
        _("When"),
        _("Amount") + f" ({currency})",
        _("Still owed"),
    ]
    for line in ledger_of(event).lines:
        yield [
            str(line.kind.label),
            line.name,
            line.what,
            f"{venue.wall(line.at):%Y-%m-%d %H:%M}" if line.at else "",
            major_units(line.amount, currency),
            major_units(line.owed, currency) or None,
        ]
