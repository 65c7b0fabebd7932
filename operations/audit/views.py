"""This page shows an owner what her staff did."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from core.venues.access import staff_venue
from core.venues.models import Role

DEEDS_TO_A_PAGE = 100


@never_cache
@login_required
def audit_log(request: HttpRequest, slug: str) -> HttpResponse:
    venue = staff_venue(request, slug, Role.OWNER)
    entries = venue.deeds.select_related("by", "event__venue", "booking").order_by("-pk")
    page = Paginator(entries, DEEDS_TO_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "audit/log.html", {"venue": venue, "page": page})
