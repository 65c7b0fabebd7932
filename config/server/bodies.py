"""Reads a request's whole body before Django sees it, so that a slow phone holds no thread."""

import asyncio

from django.conf import settings

from config.server.admission import ClientLeft
from core.live.stream import Receive, Scope
from core.pictures.storage import MAX_MEGABYTES

MEGABYTE = 1024 * 1024
LARGEST_UPLOAD = (MAX_MEGABYTES + 1) * MEGABYTE
FIELDS_AFTER_A_FILE = MEGABYTE // 8
MOST_DRAINED = 500 * MEGABYTE  # A browser shows no answer until it has sent everything.
LONGEST_SILENCE = 15  # Seconds.
SLOWEST_RATE = 10_000  # Bytes a second, after the first `LONGEST_SILENCE`.
LONGEST_BODY = 600  # Seconds.


async def read_body(scope: Scope, receive: Receive) -> bytes:
    """Return the body. Raise `TimeoutError` if it stalls or trickles, or else `ClientLeft`."""
    is_upload = dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/")
    # Django refuses a body past its limit, so one byte more than that is as good as the rest.
    most_read = MOST_DRAINED if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    body, more, read = bytearray(), True, 0
    clock = asyncio.get_running_loop().time
    began = clock()
    while more and read <= most_read:
        earned = min(LONGEST_SILENCE + read / SLOWEST_RATE, LONGEST_BODY)
        async with asyncio.timeout_at(min(clock() + LONGEST_SILENCE, began + earned)):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientLeft
        body += message.get("body", b"")
        read += len(message.get("body", b""))
        more = message.get("more_body", False)
        # A file that is too large loses its middle. It is still too large, so its form can say
        # so, and keep what was typed before and after it.
        del body[LARGEST_UPLOAD:-FIELDS_AFTER_A_FILE]
    return bytes(body)
