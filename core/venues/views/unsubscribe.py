"""Serves the page behind a mail's unsubscribe link."""

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from core.venues.models import Venue
from core.venues.unsubscribing import SALT, has_unsubscribed


@never_cache
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Unsubscribe the address in the link, or undo that.

    A mail program posts here with no cookie, and must not be redirected.
    """
    try:
        venue_id, email = signing.Signer(salt=SALT, sep=".").unsign_object(token)
    except signing.BadSignature as error:
        raise Http404 from error
    venue = get_object_or_404(Venue, pk=venue_id)
    if "undo" in request.POST:
        venue.unsubscribed.filter(email=email).delete()
    elif request.method == "POST":
        venue.unsubscribed.get_or_create(email=email)
    context = {"venue": venue, "email": email, "stopped": has_unsubscribed(venue, email)}
    return render(request, "venues/unsubscribe.html", context)
