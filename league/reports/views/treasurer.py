"""These views show the treasurer's report on one page, and download it as a spreadsheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.causes.editing import cause_of
from bookings.events.access import staff_event
from bookings.events.models import Event
from core.accounts.models import user_of
from core.audit.recording import record
from core.sheets.writing import MEDIA_TYPES, Cell, download
from core.ui.money import format_money, major_units
from core.venues.models import Role
from league.reports import log_actions
from league.reports.treasurer import Person, Report, Sum, report_of

# How many characters of each list fit on the one printed page.
ROOM_FOR_PARTS, ROOM_FOR_OWING, ROOM_FOR_THANKS = 110, 700, 280


@dataclass(frozen=True, slots=True)
class RunIn:
    """A list that runs on as one paragraph. Paper has room for its `first` items, and no more."""

    first: list[str]
    rest: list[str]

    @classmethod
    def of(cls, items: Sequence[Person | Sum], room: int, event: Event) -> "RunIn":
        texts = [
            f"{each.name} ({format_money(abs(each.amount), event)})" if each.amount else each.name
            for each in items
        ]
        fitting = sum(length <= room for length in accumulate(len(each) + 2 for each in texts))
        return cls(texts[:fitting], texts[fitting:])


@never_cache
@login_required
def report(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id, Role.MANAGER)
    figures = report_of(event)
    thanks = (
        (_("Gifts"), figures.givers),
        (_("Sponsors"), figures.sponsors),
        (_("Prizes"), figures.donors),
        (_("Volunteers"), figures.volunteers),
    )
    lists = sum(bool(people) for _label, people in thanks) or 1

    def with_parts(sums: Sequence[Sum]) -> list[tuple[Sum, RunIn]]:
        return [(each, RunIn.of(each.parts, ROOM_FOR_PARTS, event)) for each in sums]

    context = {
        "event": event,
        "venue": event.venue,
        "cause": cause_of(event),
        "now": timezone.now(),
        "report": figures,
        "by_source": with_parts(figures.by_source),
        "by_method": with_parts(figures.by_method),
        "went_out": with_parts(figures.went_out),
        "owing": RunIn.of(figures.owing, ROOM_FOR_OWING, event),
        "thanks": [
            (label, RunIn.of(people, ROOM_FOR_THANKS * len(thanks) // lists, event))
            for label, people in thanks
            if people
        ],
    }
    return render(request, "reports/treasurer.html", context)


@never_cache
@login_required
def export(request: HttpRequest, event_id: UUID, kind: str) -> HttpResponse:
    event = staff_event(request, event_id, Role.MANAGER)
    if kind not in MEDIA_TYPES:
        raise Http404
    record(user_of(request), log_actions.TREASURERS_REPORT_DOWNLOADED, event)
    name = slugify(f"{event.title} {event.local_start:%Y-%m-%d} report")
    return download(name, kind, _rows(event, report_of(event)))


def _rows(event: Event, report: Report) -> Iterator[Sequence[Cell]]:
    def major(amount: int | None) -> Decimal | None:
        return None if amount is None else major_units(amount, event.currency)

    yield [_("Section"), _("Name"), _("What"), _("Amount") + f" ({event.currency})", _("Email")]
    yield [_("In all"), _("Came in"), "", major(report.came_in), ""]
    yield [_("In all"), _("Went out"), "", major(report.paid_out), ""]
    yield [_("In all"), _("Raised"), "", major(report.raised), ""]
    yield [_("In all"), _("Still owed"), "", major(report.owed), ""]
    if report.disputed:
        yield [_("In all"), _("Taken back in disputes"), "", major(report.disputed), ""]
    for section, sums in (
        (_("By source"), report.by_source),
        (_("By method"), report.by_method),
        (_("Went out"), report.went_out),
    ):
        for each in sums:  # A sum that has parts is left out, so that its section adds up.
            parts = [(part.name, part.amount) for part in each.parts] or [("", each.amount)]
            yield from ([section, each.name, what, major(amount), ""] for what, amount in parts)
    for section, people in (
        (_("Still owed"), report.owing),
        (_("To thank"), [*report.givers, *report.sponsors, *report.donors, *report.volunteers]),
    ):
        yield from ([section, e.name, e.what, major(e.amount), e.email] for e in people)
