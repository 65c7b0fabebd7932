"""Mark a page as one that the phone keeps a copy of."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

HEADER = "Keep-Offline"  # `worker.js` looks for it.


def render_for_offline(
    request: HttpRequest, template: str, context: Mapping[str, object]
) -> HttpResponse:
    """Render a page, and ask the service worker to keep a copy of it."""
    response = render(request, template, {**context, "is_kept": True})
    response[HEADER] = "yes"
    return response
