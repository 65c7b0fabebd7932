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
from bookings.payments.models import Account
from bookings.reservations.checkin import door_figures
from core.accounts.models import user_of
from core.audit.recording import record
from core.sheets.writing import MEDIA_TYPES, Cell, download
from core.ui.money import major_units
from core.venues.models import Role
from league.reports import log_actions
from league.reports.ledger import ledger_of
from league.reports.lines import Kind, Line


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
    context = {
        "event": event,
        "venue": event.venue,
        "ledger": book,
        "groups": groups,
        "has_card_payments": any(each.kind is Kind.CARD for each in book.lines),
        "key_lacks_reading": Account.objects.filter(venue=event.venue, may_read_costs=False),
        "for_fees": -book.fees,
        "for_disputes": -book.disputed,
        "has_cash": any(each.in_cash for each in book.lines),
        "to_give_back": door_figures(event).to_give_back,
    }
    return render(request, "reports/ledger.html", context)


@never_cache
@login_required
def export(request: HttpRequest, event_id: UUID, kind: str) -> HttpResponse:
    event = staff_event(request, event_id, Role.MANAGER)
    if kind not in MEDIA_TYPES:
        raise Http404
    record(user_of(request), log_actions.LEDGER_DOWNLOADED, event)
    return download(
        slugify(f"{event.title} {event.local_start:%Y-%m-%d} money"), kind, _rows(event)
    )


def _rows(event: Event) -> Iterator[list[Cell]]:
    currency, book = event.currency, ledger_of(event)
    has_costs = bool(book.fees or book.disputed)
    yield [
        _("Kind"),
        _("Name"),
        _("What"),
        _("When"),
        _("Amount") + f" ({currency})",
        _("Still owed"),
        _("By"),
        _("Method"),
        _("Cash box"),
        *([_("Stripe’s fee"), _("Disputed")] if has_costs else []),
    ]
    for line in book.lines:
        costs = [line.fee or 0, line.disputed] if has_costs else []
        row = _row(event, line, line.amount, 0 if line.movements else line.in_cash)
        yield [*row, *(major_units(each, currency) or None for each in costs)]
        # A prize counts in the totals once, and in the cash box each time that it moves.
        yield from (_row(event, each, None, each.in_cash) for each in line.movements)


def _row(event: Event, line: Line, amount: int | None, in_cash: int) -> list[Cell]:
    return [
        str(line.kind.label),
        line.name,
        line.what,
        f"{event.venue.wall(line.at):%Y-%m-%d %H:%M}" if line.at else "",
        None if amount is None else major_units(amount, event.currency),
        major_units(line.owed, event.currency) or None,
        line.by,
        line.method_label,
        major_units(in_cash, event.currency) or None,
    ]
