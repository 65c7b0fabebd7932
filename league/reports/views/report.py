"""These views show a venue's report, and download it as a spreadsheet."""

from datetime import date

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core.accounts.models import user_of
from core.audit.recording import record
from core.sheets.writing import MEDIA_TYPES, download
from core.ui.forms import DateField
from core.venues.access import staff_venue
from core.venues.models import Role
from league.reports import log_actions
from league.reports.display import by_currency, charts, percent_full, sheet_rows, totals
from league.reports.figures import night_figures


class DatesForm(forms.Form):
    since = DateField(label=_("From"), required=False)
    until = DateField(label=_("To"), required=False)

    def clean(self) -> None:
        if self._given("since", date.min) > self._given("until", date.max):
            self.add_error("until", _("This comes before the first date."))

    def _given(self, name: str, default: date) -> date:
        return self.cleaned_data.get(name) or default

    @property
    def dates(self) -> tuple[date, date]:
        self.is_valid()
        return self._given("since", date.min), self._given("until", date.max)


@never_cache
@login_required
def report(request: HttpRequest, slug: str) -> HttpResponse:
    venue, form = (
        staff_venue(request, slug, Role.MANAGER),
        DatesForm(request.GET),
    )
    nights = night_figures(venue, *form.dates)
    context = {
        "venue": venue,
        "form": form,
        "nights": nights,
        "totals": totals(nights),
        "percent_full": percent_full(nights),
        "money": [(of, totals(some)) for of, some in by_currency(nights, venue).items()],
        "unscored": [each for each in nights if not each.is_scored],
        "charts": charts(nights, venue),
    }
    return render(request, "reports/report.html", context)


@never_cache
@login_required
def export(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    venue = staff_venue(request, slug, Role.MANAGER)
    if kind not in MEDIA_TYPES:
        raise Http404
    nights = night_figures(venue, *DatesForm(request.GET).dates)
    record(user_of(request), log_actions.FIGURES_DOWNLOADED, venue)
    return download(f"{venue.slug}-nights", kind, sheet_rows(nights, venue.currency))
