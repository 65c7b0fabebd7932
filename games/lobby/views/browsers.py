"""Remembers a browser by a cookie, so that it alone finds its way back to its links."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from core.ui.links import KEY_LENGTH, new_key

COOKIE = "lobby"
KEPT_FOR = timedelta(days=2)


def browser_of(request: HttpRequest) -> str:
    """Return the key in this browser's cookie, or a new one for `remembering` to give it."""
    key = request.COOKIES.get(COOKIE, "")
    return key if len(key) == KEY_LENGTH and key.isalnum() and key.isascii() else new_key()


def remembering(response: HttpResponse, browser: str) -> HttpResponse:
    """Return the response with the cookie set."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, browser, KEPT_FOR, secure=secure, httponly=True, samesite="Lax")
    return response
