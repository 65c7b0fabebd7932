"""Django as WSGI behind an ASGI server."""

import asyncio
import re
from contextlib import nullcontext
from string import punctuation
from typing import Any, cast
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from core.live.stream import Receive, Scope, Send
from core.pictures.storage import MAX_MEGABYTES

REQUEST_THREADS = 12
# A rush waits for its event's lock, or for Stripe, and would otherwise hold every thread.
BOOKING_THREADS = 6
BOOKING = re.compile(r"\w+ /pay/|POST /(e/|ticket/\w+/(answer|change)/|api/v1/events/.+/bookings/)")
MEGABYTE = 1024 * 1024
LARGEST_UPLOAD = (MAX_MEGABYTES + 1) * MEGABYTE
FIELDS_AFTER_A_FILE = MEGABYTE // 8
MOST_DRAINED = 500 * MEGABYTE  # A browser shows no answer until it has sent everything.

_django: Any = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=REQUEST_THREADS)
_booking_lane = asyncio.Semaphore(BOOKING_THREADS)


async def serve(scope: Scope, receive: Receive, send: Send, django: Any = _django) -> None:
    """The body is read first, so that a phone on bad wifi does not hold one of the threads."""
    is_upload = dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/")
    # Django refuses a body past its limit, so one byte more than that is as good as the rest.
    most_read = MOST_DRAINED if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    body, more, read = bytearray(), True, 0
    while more and read <= most_read:
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        read += len(message.get("body", b""))
        more = message.get("more_body", False)
        # A file that is too large loses its middle. It is still too large, so its form can say
        # so, and keep what was typed before and after it.
        del body[LARGEST_UPLOAD:-FIELDS_AFTER_A_FILE]

    async def whole_body() -> dict[str, Any]:
        return {"type": "http.request", "body": bytes(body)}

    headers = [header for header in scope["headers"] if header[0] != b"content-length"]
    scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
    # a2wsgi fails on a query string that is not ASCII.
    scope["query_string"] = quote_from_bytes(scope["query_string"], punctuation).encode()
    is_booking = BOOKING.match(f"{scope['method']} {scope['path']}")
    async with _booking_lane if is_booking else nullcontext():
        await django(scope, whole_body, send)
