"""Turn every API error into an RFC 9457 problem document with a stable `code`."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, ValidationError

from core.refusal import Refused, TooMany

MEDIA_TYPE = "application/problem+json"


class NotYet(Http404):
    """This 404 gives its reason, for someone who is allowed to know why nothing is here."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


def problem(
    status: int, code: str, detail: str, errors: dict[str, list[str]] | None = None
) -> HttpResponse:
    """Build the response that carries a problem document."""
    body = {"title": HTTPStatus(status).phrase, "status": status, "code": code, "detail": detail}
    return JsonResponse(
        {"type": "about:blank", **body, **({"errors": errors} if errors else {})},
        status=status,
        content_type=MEDIA_TYPE,
    )


def exception_handler(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """Return the problem document for an error, or None if the error is not one that we expect."""
    match error:
        case TooMany():
            response = problem(error.status, error.code, error.reason)
            response["Retry-After"] = error.seconds
            return response
        case Refused():
            errors = {error.field: [error.reason]} if error.field else None
            return problem(error.status, error.code, error.reason, errors)
        case Http404():
            reason = (
                error.reason
                if isinstance(error, NotYet)
                else _("There is nothing at this address.")
            )
            return problem(404, "not_found", reason)
        case PermissionDenied():
            return problem(403, "permission_denied", str(error))
        case RequestDataTooBig():
            size = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
            return problem(
                413, "too_large", _("A request can be at most %(most)s kB.") % {"most": size}
            )
        case ValidationError():
            by_field = error.detail if isinstance(error.detail, dict) else {"body": error.detail}
            errors = {str(field): _distinct(detail) for field, detail in by_field.items()}
            detail = " ".join(f"{field}: {messages[0]}" for field, messages in errors.items())
            return problem(400, "invalid", detail, errors)
        case APIException():
            response = problem(error.status_code, str(error.get_codes()), str(error.detail))
            if error.status_code == HTTPStatus.UNAUTHORIZED:
                response["WWW-Authenticate"] = "Bearer"
            return response
    return None


def _distinct(detail: object) -> list[str]:
    """Return each message once, however many items of a list had that fault."""
    return list(dict.fromkeys(_messages(detail)))


def _messages(detail: object) -> Iterator[str]:
    if isinstance(detail, dict | list):
        for each in detail.values() if isinstance(detail, dict) else detail:
            yield from _messages(each)
    else:
        yield str(detail)
