"""This page shows an owner what her staff did."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from core.audit.models import ready_to_read
from core.venues.access import staff_venue
from core.venues.models import Role

ENTRIES_TO_A_PAGE = 100


@never_cache
@login_required
def audit_log(request: HttpRequest, slug: str) -> HttpResponse:
    venue = staff_venue(request, slug, Role.OWNER)
    page = Paginator(venue.deeds.order_by("-pk"), ENTRIES_TO_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {"venue": venue, "page": page, "entries": ready_to_read(page)}
    return render(request, "venues/log.html", context)
