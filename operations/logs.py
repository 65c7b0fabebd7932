"""Write logs as JSON lines, with no key, token or address in them."""

import json
import logging
import re
import time
from collections.abc import Callable
from datetime import UTC, datetime

from django.http import HttpRequest, HttpResponse

SECRETS = [
    (re.compile(r"(?<=://)[^/\s]+@"), "[credentials]@"),
    (re.compile(r"[^\s<>'\"(),:;/\[\]]{1,64}@[\w-]+(\.[\w-]+)*"), "[address]"),
    (
        re.compile(
            r"(?<=/unsubscribe/)\S+|\b(ht|whsec|[rs]k)_[\w+/=-]{20,}|\b(?=[a-z]*\d)[a-z0-9]{24,}\b|\b[a-z]{24}\b"
        ),
        "[key]",
    ),
    (re.compile(r"\b(?!127\.)\d{1,3}(\.\d{1,3}){3}\b"), "[ip]"),
    (re.compile(r"(?m)^DETAIL: .*"), "DETAIL: [row]"),  # PostgreSQL quotes the row that it refused.
]
requests = logging.getLogger("headtable.requests")


def scrubbed(text: str) -> str:
    """Return the text with its keys, tokens and addresses replaced by placeholders."""
    for secret, mark in SECRETS:
        text = secret.sub(mark, text)
    return text


class JSONLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": scrubbed(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = scrubbed(self.formatException(record.exc_info))
        return json.dumps(line)


def log_requests(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Log each request by its route, such as `ticket/<slug:key>/`, and never by its path."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = respond(request)
        if requests.isEnabledFor(logging.INFO) and request.path != "/healthz":
            fields = {
                "method": request.method if request.method and len(request.method) < 8 else "",
                "route": request.resolver_match.route if request.resolver_match else None,
                "status": response.status_code,
                "ms": round(1000 * (time.perf_counter() - started)),
            }
            requests.info("request", extra={"fields": fields})
        return response

    return middleware
