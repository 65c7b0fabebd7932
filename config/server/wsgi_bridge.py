"""Runs Django as WSGI behind an ASGI server, once a request has its body and its turn."""

from functools import cache, partial
from string import punctuation
from typing import Any, cast
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from config.middleware.outages import try_again
from config.server.admission import (
    REQUEST_THREADS,
    Admission,
    ClientLeft,
    Lane,
    Overloaded,
    lane_for,
)
from config.server.bodies import read_body
from core.api.problems import problem
from core.live.stream import Receive, Scope, Send

_django: Any = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=REQUEST_THREADS)
_admission = Admission()


async def serve(
    scope: Scope, receive: Receive, send: Send, django: Any = _django, lane: Lane | None = None
) -> None:
    """Answer one request. By default, its method and path decide its lane."""
    is_api = scope["path"].startswith("/api/")
    try:
        try:
            body = await read_body(scope, receive)
        except TimeoutError:
            return await _send(_too_slow(is_api), send)
        is_refresh = any(name == b"live-refresh" for name, _value in scope["headers"])
        lane = lane or lane_for(scope["method"], scope["path"], is_refresh=is_refresh)
        async with _admission.turn(lane, partial(_client_leaves, receive)):
            await _run(django, scope, body, send)
    except Overloaded:
        await _send(_too_busy(is_api, reloads=scope["method"] == "GET"), send)
    except ClientLeft:
        pass
    return None


async def _run(django: Any, scope: Scope, body: bytes, send: Send) -> None:
    async def whole_body() -> dict[str, Any]:
        return {"type": "http.request", "body": body}

    headers = [header for header in scope["headers"] if header[0] != b"content-length"]
    scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
    # a2wsgi fails on a query string that is not ASCII.
    scope["query_string"] = quote_from_bytes(scope["query_string"], punctuation).encode()
    await django(scope, whole_body, send)


async def _client_leaves(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


@cache
def _too_busy(is_api: bool, *, reloads: bool) -> HttpResponse:
    """Return the answer to a request that never began. It is made once, so it costs nothing."""
    request = HttpRequest()
    request.path = "/api/" if is_api else "/"
    response = try_again(request)
    if reloads and not is_api:
        response["Refresh"] = response["Retry-After"]
    return response


def _too_slow(is_api: bool) -> HttpResponse:
    reason = _("This stopped arriving before it was complete, so nothing was saved. Send it again.")
    plain = HttpResponse(reason, "text/plain; charset=utf-8", status=408)
    response = problem(408, "too_slow", reason) if is_api else plain
    response["Connection"] = "close"
    return response


async def _send(response: HttpResponse, send: Send) -> None:
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    headers.append((b"cache-control", b"no-store"))
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
